"""A run's events, as log lines and as Prometheus metrics."""
