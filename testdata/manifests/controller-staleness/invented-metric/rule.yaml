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
          expr: max(workqueue_staleness_seconds) > 30 # want warning controller-staleness "never fires"
