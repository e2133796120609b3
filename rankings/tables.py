"""The tables that Celery computes for a club."""

from rankings.night import NIGHT

TABLES = (NIGHT,)
