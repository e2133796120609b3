"""The tables that Celery computes for a club."""

from rankings.computed.table import RATINGS
from rankings.selectors.honours import PLACES
from rankings.selectors.night import NIGHT
from rankings.services.uploads import UPLOADS

TABLES = (NIGHT, RATINGS, PLACES, UPLOADS)
