"""All history: seasons, who is here tonight, imports, and the stored ratings."""

from rankings.models.attendance import Attendance
from rankings.models.ratings import (
    Career,
    Ledger,
    Pending,
    PlayerRating,
    RatedMatch,
    Standing,
    TeamRating,
)
from rankings.models.seasons import Place, Season, usual_points
from rankings.models.uploads import Upload

__all__ = [
    "Attendance",
    "Career",
    "Ledger",
    "Pending",
    "Place",
    "PlayerRating",
    "RatedMatch",
    "Season",
    "Standing",
    "TeamRating",
    "Upload",
    "usual_points",
]
