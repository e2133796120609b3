"""A tournament as one reader sees it. Each part is loaded once, when it is first needed."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.access import actor_of
from clubs.models import Visibility, partnership
from core.errors import NotFound
from scoring.models import Match, Status
from tournaments import selectors
from tournaments.access import holds_any_card, is_insider, is_organiser, tournament_to_watch
from tournaments.models import Announcement, Round, Stage, Tournament
from tournaments.selectors import Listed, RoundView, Standing, Standings
from tournaments.selectors.announcements import announcements_of
from tournaments.selectors.fixtures import round_to_show
from tournaments.selectors.texts import text_for

PODIUM = 3


@dataclass(frozen=True)
class Showing:
    tournament: Tournament
    insider: bool = False
    organiser: bool = False
    holds_card: bool = False

    @cached_property
    def entries(self) -> dict[int, Listed]:
        return selectors.listed_entries(self.tournament, insider=self.insider)

    @cached_property
    def standings(self) -> Standings:
        return selectors.standings_of(self.tournament, insider=self.insider, entries=self.entries)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.tournament.rounds.published())

    @cached_property
    def announcements(self) -> list[Announcement]:
        return announcements_of(self.tournament, insider=self.insider)

    @cached_property
    def about(self) -> str:
        return text_for(self.tournament, insider=self.insider)(self.tournament.about)

    @cached_property
    def places_left(self) -> int | None:
        return selectors.places_left(self.tournament)

    @property
    def started(self) -> bool:
        return self.tournament.status != Stage.OPEN

    @property
    def finished(self) -> bool:
        return self.tournament.status == Stage.FINISHED

    @cached_property
    def current_round(self) -> Round | None:
        """The latest, or of a league's the one with the next fixture."""
        league = self.tournament.has_fixtures
        so_far = self.rounds[: round_to_show(self.tournament)] if league else self.rounds
        return so_far[-1] if so_far else None

    @property
    def round_in_play(self) -> Round | None:
        return None if self.finished else self.current_round

    @cached_property
    def round_on_the_clock(self) -> Round | None:
        """A clock says nothing once every table has its result."""
        round_ = self.round_in_play
        if round_ is None or round_.clock_state == "off":
            return None
        playing = Match.objects.kept().filter(pairing__round=round_, status=Status.PLAYING)
        return round_ if playing.exists() else None

    @property
    def field(self) -> list[Listed]:
        return [entry for entry in self.entries.values() if not entry.withdrawn]

    @property
    def podium(self) -> list[Standing]:
        """Empty until the last result is in the standings."""
        if not (self.finished and self.standings.current):
            return []
        rows = [row for row in self.standings.rows if row.may_have_title and row.played + row.byes]
        divided = self.standings.event and self.standings.event.has_divisions
        return [row for row in rows if row.rank <= PODIUM and (row.group == 1 or not divided)]

    @property
    def has_league(self) -> bool:
        return self.tournament.settings.has_league

    @property
    def has_bracket(self) -> bool:
        return bool(self.tournament.playoff) or not self.has_league

    @property
    def is_listed(self) -> bool:
        return self.tournament.club.visibility == Visibility.PUBLIC

    @property
    def club_url(self) -> str:
        """Empty where the club's address is a secret that this reader has not been told."""
        slug = self.tournament.club.slug
        return reverse("club-tournaments", args=[slug]) if self.is_listed or self.insider else ""

    def round_view(self, number: int | None = None) -> RoundView | None:
        """A published round, by default the current one. Drafts are for the desk alone."""
        numbered = (round_ for round_ in self.rounds if round_.number == number)
        if wanted := self.current_round if number is None else next(numbered, None):
            return selectors.round_view(wanted, insider=self.insider, entries=self.entries)
        if number is not None:
            raise NotFound(_("Round %(number)s has not been published."), number=number)
        return None

    def name_of(self, *entry_ids: int) -> str:
        return partnership([self.entries[pk].name for pk in entry_ids if pk in self.entries])


def showing_for(request: HttpRequest, tournament_id: str) -> Showing:
    actor = actor_of(request)
    tournament = tournament_to_watch(actor, tournament_id)
    return Showing(
        tournament,
        insider=is_insider(actor, tournament),
        organiser=is_organiser(actor, tournament),
        holds_card=holds_any_card(actor, tournament),
    )
