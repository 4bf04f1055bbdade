# No GPUs, with the CPU image. The corpus and the store are on a ReadWriteMany volume.
store: /data/sumsift
sharedVolumes:
  - {claimName: data, mountPath: /data}

gpu: {enabled: false}
cpu: {cpus: 4, memoryGi: 8}
launcher: {maxParallel: 2}
