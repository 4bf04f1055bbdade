#!/usr/bin/env bash
# Builds the CPU image with buildah, and runs two small jobs in it. Needs root, and no engine.
#   BASE         the base image; by default one is made with debootstrap, so nothing is pulled
#   TORCH_INDEX  PyTorch's CPU index; not needed if the folder PIP_FIND_LINKS has that wheel
set -euo pipefail
cd "$(dirname "$0")/../.."
work="$PWD/build/image"

need() {
    command -v "$1" >/dev/null && return
    echo "This needs $1. On Debian: apt-get install buildah debootstrap" >&2
    exit 2
}

b() { buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs "$@"; }

make_base() {
    need debootstrap
    if [[ ! -x $work/rootfs/usr/bin/python3 ]]; then
        debootstrap --variant=minbase --include=python3,python3-venv,ca-certificates \
            bookworm "$work/rootfs" >/dev/null
    fi
    local container
    container=$(b from scratch)
    b add --quiet "$container" "$work/rootfs" /
    b config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
    b commit --quiet --rm "$container" "$BASE"
}

gather_wheels() {
    mkdir -p "$work/wheels"
    if [[ -d ${PIP_FIND_LINKS:-} ]]; then
        cp "$PIP_FIND_LINKS"/*.whl "$work/wheels"
    fi
    # The tests' copy of spaCy's model, if they have been run, saves the download.
    if [[ -d .tools/spacy-model ]]; then
        python3 -m zipfile --create "$work/wheels/en_core_web_sm-3.8.0-py3-none-any.whl" \
            .tools/spacy-model/en_core_web_sm*
    fi
}

inside() {
    b run --isolation chroot --volume "$work/jobs:/jobs" \
        --env AWS_EC2_METADATA_DISABLED=true --env HF_HUB_OFFLINE=1 "$container" -- "$@"
}

need buildah
mkdir -p "$work"
trap 'rm -rf "$work"/{storage,run,wheels,jobs}' EXIT
if [[ -z ${BASE:-} ]]; then
    BASE=localhost/sumsift-base
    make_base
fi
gather_wheels
b build --isolation chroot --tag localhost/sumsift:cpu \
    --build-arg BASE="$BASE" --build-arg VARIANT=cpu --build-arg TORCH_INDEX="${TORCH_INDEX:-}" \
    --build-context wheels="$work/wheels" ${PIP_CERT:+--secret "id=ca,src=$PIP_CERT"} .
b images localhost/sumsift:cpu

container=$(b from --pull-never localhost/sumsift:cpu)
install -d -o 1000 "$work/jobs"
cp jobs/smoke-test.yaml "$work/jobs"
test "$(inside id -u)" = 1000
inside bash -c 'ray --version && ! command -v cc'
inside sumsift doctor /jobs/smoke-test.yaml
inside sumsift run /jobs/smoke-test.yaml
test -s "$work/jobs/sumsift-store/runs/smoke-test/report.html"

# ilp+ parses with spaCy's model.
inside python -c 'from sumsift.pipeline.demo import demo_matrix_job; demo_matrix_job("/jobs")'
echo "matrix: {papers: demo/papers, aspects: [Approach], method: ilp+, vectors: train, workers: 0}" \
    >"$work/jobs/matrix.yaml"
inside sumsift run /jobs/matrix.yaml
echo "The CPU image works."
