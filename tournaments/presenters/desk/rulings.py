"""What an organiser can rule on, each with its form."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments import pairing as formats
from tournaments.forms.desk.rulings import EntryRulingForm, TieForm
from tournaments.models import RulingKind, Tournament
from tournaments.presenters.public.standings import group_name
from tournaments.selectors.entries import Entries, Listed, listed_entries
from tournaments.selectors.events import load_event
from tournaments.selectors.rulings import Ruled, rulings_of


@dataclass(frozen=True)
class OpenTie:
    title: str
    entries: list[Listed]
    in_bracket: bool
    form: TieForm


@dataclass(frozen=True)
class Rulings:
    """`sent` names, as `on`, the prefix of the one form that it is for."""

    tournament: Tournament
    sent: QueryDict | None = None

    @cached_property
    def made(self) -> list[Ruled]:
        return rulings_of(self.tournament, lambda: self._event, self._entries, insider=True)

    @cached_property
    def ties(self) -> list[OpenTie]:
        """Those that no ruling has settled. Before any result, being level means nothing."""
        event = self._event
        if not any(pairing.result for round_ in event.rounds for pairing in round_.pairings):
            return []
        places = {row.entry: row.rank for row in formats.standings(event)}
        league = {row.entry: row for row in formats.league_table(event)}
        found = []
        for tie in formats.ties(event):
            if any(map(tie.is_settled_by, event.rulings)):
                continue
            first = league[tie.entries[0]]
            if tie.in_bracket:
                title = _("Sharing place %(place)s") % {"place": places[first.entry]}
            elif any(league[pk].group != first.group for pk in tie.entries):
                title = _("Level at the playoff cut")
            else:
                title = _("Level in place %(place)s") % {"place": first.rank}
                if self.tournament.groups > 1:
                    title += f" · {group_name(first.group)}"
                elif event.bracket_rounds:
                    title += " · " + _("before the playoff")
            # A form for a tie that has since changed then matches none of them.
            prefix = "tie" + blake2b(repr(tie).encode(), digest_size=4).hexdigest()
            entries = [self._entries[pk] for pk in tie.entries]
            form = TieForm(self._data(prefix), prefix=prefix, entries=entries)
            found.append(OpenTie(title, entries, tie.in_bracket, form))
        return found

    @cached_property
    def disqualifying(self) -> EntryRulingForm:
        return self._on_entry(RulingKind.DISQUALIFIED, list(self._entries.values()))

    @cached_property
    def voiding(self) -> EntryRulingForm:
        gone = [entry for entry in self._entries.values() if entry.withdrawn]
        return self._on_entry(RulingKind.VOIDED, gone)

    def _on_entry(self, kind: RulingKind, among: list[Listed]) -> EntryRulingForm:
        done = {entry.id for ruling in self.made if ruling.kind == kind for entry in ruling.entries}
        entries = [entry for entry in among if entry.id not in done]
        label = self.tournament.entry_label
        return EntryRulingForm(self._data(kind), prefix=kind, label=label, entries=entries)

    def _data(self, prefix: str) -> QueryDict | None:
        return self.sent if self.sent and self.sent.get("on") == prefix else None

    @cached_property
    def _event(self) -> formats.Event:
        return load_event(self.tournament)

    @cached_property
    def _entries(self) -> Entries:
        return listed_entries(self.tournament, insider=True)
