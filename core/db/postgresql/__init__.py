"""Django's PostgreSQL backend, made quick to report an outage and quick to recover from one."""
