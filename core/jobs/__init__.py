"""Work for Celery: computed tables, their stale marks, and the sweep that recovers them."""
