"""The tables that Celery computes for a club."""

from rankings.computed.night import NIGHT
from rankings.computed.places import PLACES
from rankings.computed.table import RATINGS
from rankings.services.uploads import UPLOADS

TABLES = (NIGHT, RATINGS, PLACES, UPLOADS)
