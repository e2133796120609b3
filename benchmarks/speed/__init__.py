"""Real servers under load, each figure beside its baseline. See docs/performance.md."""
