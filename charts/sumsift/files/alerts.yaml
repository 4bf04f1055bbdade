# Prometheus rules for all releases; the chart narrows them to its own. ops/runbook.md has an entry
# for each. kube_* metrics come from kube-state-metrics, and see the pods that cannot speak.
groups:
  - name: sumsift
    rules:
      - alert: SumsiftFailed
        expr: >-
          sum by (namespace, release, run, stage) (sumsift_tasks{namespace!="", release!="", state="failed"}) > 0
          or
          max by (namespace, job_name) (kube_job_failed{namespace!="", condition="true", job_name=~".+-(launcher|matrix)-[0-9]+"}) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ or $labels.job_name $labels.release }} has failed, and will not be retried."
          runbook: ops/runbook.md#sumsiftfailed

      - alert: SumsiftStalled
        expr: >-
          time() - max by (namespace, release, run, pod) (sumsift_last_progress_timestamp_seconds{namespace!="", release!=""}) > 30 * 60
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.pod }} holds its workers, but no task has moved for 30 minutes."
          runbook: ops/runbook.md#sumsiftstalled

      # A lost node costs one attempt, which has usually saved work. That alone fires nothing.
      - alert: SumsiftRetrying
        expr: >-
          max by (namespace, release, run, stage) (sumsift_fruitless_attempts{namespace!="", release!=""}) >= 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.release }}: {{ $value }} attempts in a row at {{ $labels.stage }} saved no work."
          runbook: ops/runbook.md#sumsiftretrying

      - alert: SumsiftPendingTooLong
        expr: >-
          max by (namespace, release, run, stage, rayjob) (sumsift_rayjob_phase{namespace!="", release!="", phase!="running"}) > 0
          or
          max by (namespace, pod) (kube_pod_status_phase{namespace!="", phase="Pending", pod=~".+-(launcher|matrix)-[0-9]+-.+"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ or $labels.rayjob $labels.pod }} has not started in 30 minutes."
          runbook: ops/runbook.md#sumsiftpendingtoolong

      - alert: SumsiftStoreErrors
        expr: >-
          sum by (namespace, release, run) (increase(sumsift_store_errors_total{namespace!="", release!=""}[10m])) > 20
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.release }}: requests to the store keep failing."
          runbook: ops/runbook.md#sumsiftstoreerrors
