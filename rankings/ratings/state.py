"""What the ratings remember between matches, and its JSON form."""

from collections.abc import Mapping
from math import log
from typing import Any, NamedTuple, Self

from rankings.ratings.scale import LUCK, START, Rating
from rankings.ratings.theories import FIRST_FITS, FIRST_SKILLS, Fit, Skill, strength, weights_of

# Raise this with any change to the arithmetic, so that stored states are replayed, not resumed.
METHOD = 2
# By Ville's inequality, a club of pure luck ever reaches 20 to 1 at most one time in twenty.
CONVINCING = log(20)


class OutdatedState(Exception):
    """The state was stored by another version of the method. Replay the results."""


def _check_method(data: Mapping[str, object]) -> None:
    if data.get("method") != METHOD:
        raise OutdatedState(f"Stored by rating method {data.get('method')}, not {METHOD}.")


class PlayerState(NamedTuple):
    rating: Rating
    played: int = 0
    skills: tuple[Skill, ...] = FIRST_SKILLS

    def to_json(self) -> dict[str, object]:
        return {
            "method": METHOD,
            "rating": self.rating._asdict(),
            "played": self.played,
            "skills": [list(skill) for skill in self.skills],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        _check_method(data)
        return cls(Rating(**data["rating"]), data["played"], tuple(map(tuple, data["skills"])))


class Margins(NamedTuple):
    """The club's recent margins: their mean, and how far they stray from it."""

    seen: int = 0
    usual: float = 0.0
    scatter: float = 0.0


class ClubState(NamedTuple):
    matches: int = 0
    # The log of how much likelier the forecasts made the winners than a coin did.
    lead_over_coin: float = 0.0
    margins: Margins = Margins()
    fits: tuple[Fit, ...] = FIRST_FITS

    @property
    def newcomer(self) -> Rating:
        """The rating of someone yet to play: as uncertain as the club's players are different."""
        deviation = strength(weights_of(self.fits), FIRST_SKILLS)[1]
        return Rating(START, round(LUCK * deviation), provisional=True)

    @property
    def tells_players_apart(self) -> bool:
        return self.lead_over_coin >= CONVINCING

    def to_json(self) -> dict[str, object]:
        return {
            "method": METHOD,
            "matches": self.matches,
            "lead_over_coin": self.lead_over_coin,
            "margins": self.margins._asdict(),
            "fits": [list(fit) for fit in self.fits],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        _check_method(data)
        return cls(
            matches=data["matches"],
            lead_over_coin=data["lead_over_coin"],
            margins=Margins(**data["margins"]),
            fits=tuple(map(tuple, data["fits"])),
        )
