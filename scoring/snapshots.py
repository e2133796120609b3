from core.jobs.snapshots import ComputedTable, claim, computed_tables, refresh, stale_snapshots

__all__ = ["ComputedTable", "claim", "computed_tables", "refresh", "stale_snapshots"]
