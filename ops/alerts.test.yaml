# promtool test rules ops/alerts.test.yaml
rule_files: [alerts.yaml]
tests:
  - name: a stage fails for good while another arm works on
    interval: 1m
    input_series:
      - series: sumsift_tasks{namespace="default", release="my-run", run="news", stage="finetune", state="unfinished"}
        values: 2x9 1x9
      - series: sumsift_tasks{namespace="default", release="my-run", run="news", stage="finetune", state="failed"}
        values: _x10 1x9
    alert_rule_test:
      - {alertname: SumsiftFailed, eval_time: 9m}
      - alertname: SumsiftFailed
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: default, release: my-run, run: news, stage: finetune}
            exp_annotations:
              summary: my-run has failed, and will not be retried.
              runbook: ops/runbook.md#sumsiftfailed

  - name: the launcher's Job fails, and so does a stranger's
    interval: 1m
    input_series:
      - series: kube_job_failed{namespace="default", job_name="my-run-launcher-2", condition="true"}
        values: 1x9
      - series: kube_job_failed{namespace="default", job_name="my-run-finetune-0123abcd-1", condition="true"}
        values: 1x9
      - series: kube_job_failed{namespace="default", job_name="backup", condition="true"}
        values: 1x9
    alert_rule_test:
      - alertname: SumsiftFailed
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: default, job_name: my-run-launcher-2}
            exp_annotations:
              summary: my-run-launcher-2 has failed, and will not be retried.
              runbook: ops/runbook.md#sumsiftfailed

  - name: progress stops after ten minutes
    interval: 1m
    input_series:
      - series: sumsift_last_progress_timestamp_seconds{namespace="default", release="my-run", run="news", pod="head"}
        values: 0+60x10 600x50
    alert_rule_test:
      - {alertname: SumsiftStalled, eval_time: 44m}
      - alertname: SumsiftStalled
        eval_time: 47m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: default, release: my-run, run: news, pod: head}
            exp_annotations:
              summary: head holds its workers, but no task has moved for 30 minutes.
              runbook: ops/runbook.md#sumsiftstalled

  - name: a spot node is lost, and the next attempt waits ten minutes for another
    interval: 1m
    input_series:
      - series: sumsift_last_progress_timestamp_seconds{namespace="default", release="my-run", run="news", pod="head"}
        values: 0+60x5 stale
      - series: sumsift_fruitless_attempts{namespace="default", release="my-run", run="news", stage="finetune", key="0123abcd"}
        values: 0x5 1x54
      - series: sumsift_rayjob_phase{namespace="default", release="my-run", run="news", stage="finetune", rayjob="second", phase="waiting"}
        values: _x6 1x9 stale
      - series: sumsift_rayjob_phase{namespace="default", release="my-run", run="news", stage="finetune", rayjob="second", phase="running"}
        values: _x16 1x44
    alert_rule_test:
      - {alertname: SumsiftStalled, eval_time: 55m}
      - {alertname: SumsiftRetrying, eval_time: 55m}
      - {alertname: SumsiftPendingTooLong, eval_time: 15m}
      - {alertname: SumsiftPendingTooLong, eval_time: 55m}

  - name: two attempts in a row save nothing
    interval: 1m
    input_series:
      - series: sumsift_fruitless_attempts{namespace="default", release="my-run", run="news", stage="finetune", key="0123abcd"}
        values: 0 1 2 2
    alert_rule_test:
      - alertname: SumsiftRetrying
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: default, release: my-run, run: news, stage: finetune}
            exp_annotations:
              summary: "my-run: 2 attempts in a row at finetune saved no work."
              runbook: ops/runbook.md#sumsiftretrying

  - name: a RayJob and a matrix job's pod find no node
    interval: 1m
    input_series:
      - series: sumsift_rayjob_phase{namespace="default", release="my-run", run="news", stage="finetune", rayjob="first", phase="waiting"}
        values: 1x40
      - series: kube_pod_status_phase{namespace="default", pod="my-run-matrix-1-x7k2p", phase="Pending"}
        values: 1x40
    alert_rule_test:
      - {alertname: SumsiftPendingTooLong, eval_time: 29m}
      - alertname: SumsiftPendingTooLong
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: default, release: my-run, run: news, stage: finetune, rayjob: first}
            exp_annotations:
              summary: first has not started in 30 minutes.
              runbook: ops/runbook.md#sumsiftpendingtoolong
          - exp_labels: {severity: warning, namespace: default, pod: my-run-matrix-1-x7k2p}
            exp_annotations:
              summary: my-run-matrix-1-x7k2p has not started in 30 minutes.
              runbook: ops/runbook.md#sumsiftpendingtoolong

  - name: the store fails now and then, and later all the time
    interval: 1m
    input_series:
      - series: sumsift_store_errors_total{namespace="default", release="my-run", run="news", pod="head"}
        values: 0+1x19 30+10x20
    alert_rule_test:
      - {alertname: SumsiftStoreErrors, eval_time: 19m}
      - alertname: SumsiftStoreErrors
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: default, release: my-run, run: news}
            exp_annotations:
              summary: "my-run: requests to the store keep failing."
              runbook: ops/runbook.md#sumsiftstoreerrors
