apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: controllers
  namespace: monitoring
spec:
  groups:
    - name: controllers
      rules:
        - alert: StaleCache
          expr: rate(job_controller_stale_sync_skips_total[5m]) > 0
