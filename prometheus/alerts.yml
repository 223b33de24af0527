# Alert rules for Prometheus. Name this file in `rule_files`. Each `runbook` leads to a row that
# says what to do. Every API reports the same figures for the database, so most rules take `max`.

groups:
  - name: queenside
    rules:
      - alert: QueensideDown
        expr: absent(queenside_subscribers)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No Queenside API gives metrics.
          runbook: docs/operations.md#queensidedown

      - alert: QueensideDatabaseDown
        expr: count by (job) (queenside_subscribers unless queenside_workers)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Queenside cannot read its database.
          runbook: docs/operations.md#queensidedatabasedown

      - alert: QueensideNoWorkers
        expr: max by (job) (queenside_workers) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No worker is alive, so no job can run.
          runbook: docs/operations.md#queensidenoworkers

      - alert: QueensideJobStalled
        expr: max by (job) (queenside_stalled_seconds) > 600
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: A job has made no progress for {{ $value | humanizeDuration }}.
          runbook: docs/operations.md#queensidejobstalled

      - alert: QueensideErrors
        expr: sum by (job, code) (increase(queenside_errors_total{code=~"INTERNAL_SERVER_ERROR|UNAVAILABLE|TIMED_OUT"}[5m])) >= 5
        labels: { severity: warning }
        annotations:
          summary: Requests are failing with {{ $labels.code }}.
          runbook: docs/operations.md#queensideerrors

      - alert: QueensideDamage
        expr: max by (job) (queenside_damaged_jobs) > 0
        labels: { severity: critical }
        annotations:
          summary: Stored boards are damaged.
          runbook: docs/operations.md#queensidedamage

      - alert: QueensideQuotaNearlyFull
        # The public's jobs are left out, because they are evicted to make room.
        expr: >-
          max by (job) (
            (queenside_quota_used_bytes{quota="total"} - ignoring (quota) queenside_quota_used_bytes{quota="public"})
            / ignoring (quota) queenside_quota_limit_bytes{quota="total"}
          ) > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The admin's jobs use {{ $value | humanizePercentage }} of the storage quota.
          runbook: docs/operations.md#queensidequotanearlyfull

      - alert: QueensideWebhooksLate
        expr: max by (job) (queenside_webhook_oldest_seconds) > 900
        labels: { severity: warning }
        annotations:
          summary: A webhook has waited for {{ $value | humanizeDuration }}.
          runbook: docs/operations.md#queensidewebhookslate

      - alert: QueensideWebhooksGivenUp
        expr: max by (job) (increase(queenside_webhooks_given_up_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: A webhook was given up undelivered.
          runbook: docs/operations.md#queensidewebhooksgivenup
