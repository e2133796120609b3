from scoring.snapshots import ComputedTable

TABLES: tuple[ComputedTable, ...] = ()
