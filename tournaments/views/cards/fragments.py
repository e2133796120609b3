"""What a tournament adds to the pages of its matches."""

from django.http import HttpRequest

from scoring.policy import Place
from scoring.sheets import Sheet


def match_fragment(place: Place, sheet: Sheet, request: HttpRequest | None) -> str:
    return ""
