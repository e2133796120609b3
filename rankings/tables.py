"""The tables that Celery computes for a club."""

from rankings.honours import PLACES
from rankings.ledger.table import RATINGS
from rankings.night import NIGHT
from rankings.services.uploads import UPLOADS

TABLES = (NIGHT, RATINGS, PLACES, UPLOADS)
