"""The columns of a list of players, or of a tournament's entries."""

from clubs.spreadsheets.columns import Found, Subject
from clubs.spreadsheets.contents import mostly
from clubs.spreadsheets.headings import PEOPLE, column_for
from clubs.spreadsheets.lists import split_entry
from clubs.spreadsheets.scores import as_score
from clubs.spreadsheets.table import Roles, Table
from core.errors import gettext_noop as _


def entry_header(*, arabic: bool = False) -> list[str]:
    return ["الفريق", "اللاعب 1", "اللاعب 2"] if arabic else ["team", "player 1", "player 2"]


def _people(found: Found, *, pairs: bool) -> Roles:
    """With `pairs`, a “second name” is the partner's, unless the partner has a column."""
    left = {word: places[0] for word, places in found.items()}

    def take(*words: str) -> int | None:
        return next((left.pop(word) for word in words if word in left), None)

    partner = take("given_name_2", "player_2")
    if pairs and partner is None and "family_name" not in left:
        partner = take("second_name")
    family = take("family_name", "second_name")
    if family is None and partner is None and "given_name" in left:
        family = take("name")  # “Prénom, Nom”
    if family is not None:
        first = take("given_name", "player_1", "player", "name")
    elif partner is not None:
        first = take("player_1", "player", "name", "given_name")
    else:
        first = take("player", "name", "players", "player_1", "given_name")
    roles = {
        "team": take("team") if partner is None else take("team", "name"),
        "player 1": first,
        "family name": family,
        "player 2": partner,
        "family name 2": take("family_name_2"),
        "player 3": take("player_3"),
        "seed": take("seed"),
    }
    # “First name, Last name, First name, Last name”
    given, families = found.get("given_name", []), found.get("family_name", [])
    if partner is None and len(given) == len(families) == 2:
        roles |= {"player 2": given[1], "family name 2": families[1]}
    return {role: index for role, index in roles.items() if index is not None}


def _unused(table: Table, *contents: str) -> list[int]:
    """Less those that keep repeating a few answers, as people's names would not."""
    columns = {at: table.values(at) for at in table.unused(table.roles)}
    varied = [at for at, values in columns.items() if len(set(values)) >= len(values) / 3]
    return [at for at in varied if mostly(columns[at]) in contents]


def _rest_of_a_name(table: Table, role: str) -> tuple[int, Roles] | None:
    """Beside “First name”, a column of names under an unknown heading may have the last."""
    if role not in table.roles or "family name" in table.roles:
        return None
    given = column_for(table.heading(role), PEOPLE) == "given_name"
    names = _unused(table, "name") if given else []
    return (names[0], table.roles | {"family name": names[0]}) if names else None


def _are_places(values: list[str]) -> bool:
    """A “Rank” may be a seed, or a rating."""
    places = list(filter(None, map(as_score, values)))
    return len(places) == len(values) and min(places, default=0) == 1


class Players(Subject):
    name = "players"
    labels = {
        "name": _("Name"),
        "family name": _("Family name"),
        "player 2": _("Another player"),
        "family name 2": _("Another player's family name"),
        "player 3": _("A third player"),
    }
    vocabulary = PEOPLE

    def by_headings(self, table: Table, found: Found) -> Roles:
        roles = _people(found, pairs=False)
        named = {"name" if role == "player 1" else role: at for role, at in roles.items()}
        return {role: at for role, at in named.items() if role in self.labels}

    def missing(self, table: Table, *, chosen: bool) -> str | None:
        return "name" if (table.header or table.roles) and "name" not in table.roles else None

    def by_contents(self, table: Table) -> Roles:
        return table.roles | dict(zip(["name"], _unused(table, "name"), strict=False))

    def overlooked(self, table: Table) -> tuple[int, Roles] | None:
        return _rest_of_a_name(table, "name")


class Entries(Subject):
    labels = {
        "team": _("Team name"),
        "player 1": _("Player 1"),
        "family name": _("Player 1's family name"),
        "player 2": _("Player 2"),
        "family name 2": _("Player 2's family name"),
        "players": _("Both players"),
        "player 3": _("A third player"),
        "seed": _("Seed"),
    }
    vocabulary = PEOPLE
    alternatives = ((("players",), ("player 1", "player 2")),)

    def __init__(self, size: int) -> None:
        self.size = size
        self.name = "entries" if size == 2 else "mixer entries"

    def by_headings(self, table: Table, found: Found) -> Roles:
        if self.size == 2 and table.header and len(table.header.filled) == 1:
            return {}  # the title of a list
        roles = _people(found, pairs=self.size == 2)
        if "rank" in found and _are_places(table.values(found["rank"][0])):
            roles.setdefault("seed", found["rank"][0])
        if self.size == 1 or "player 2" in roles:
            return roles
        if "players" in found and mostly(table.values(found["players"][0])) != "number":
            roles.pop("player 1", None)
            if "name" in found:
                roles.setdefault("team", found["name"][0])
            return roles | {"players": found["players"][0]}
        role = "player 1" if "player 1" in roles else "team"
        if role in roles and mostly(table.values(roles[role])) == "pair":
            roles["players"] = roles.pop(role)
        return roles

    def missing(self, table: Table, *, chosen: bool) -> str | None:
        roles, header = table.roles, table.header
        if not roles and (header is None or len(header.filled) == 1):
            of_teams = header and column_for(header.text, PEOPLE) == "team"
            unpaired = all(len(split_entry(row.text[:400])[1]) < 2 for row in table.sample)
            return "player 1" if of_teams and unpaired and table.sample else None
        if not roles.keys() & {"player 1", "players"}:
            return "player 1"
        if self.size == 1 or chosen or roles.keys() & {"player 2", "players"}:
            return None
        if table.heading("player 1").endswith("1"):
            return "player 2"
        # Partners may be in a column whose heading is unknown, unless each has a row of their own.
        teams = table.values(roles["team"]) if "team" in roles else []
        grouped = 0 < len(set(teams)) < len(table.values(roles["player 1"]))
        return "player 2" if not grouped and _unused(table, "name") else None

    def by_contents(self, table: Table) -> Roles:
        names, pairs = _unused(table, "name"), _unused(table, "pair")
        wanted = [role for role in ("player 1", "player 2")[: self.size] if role not in table.roles]
        if pairs and len(wanted) == 2:
            unique = [at for at in names if len(set(table.values(at))) == len(table.sample)]
            return dict(zip(["team"], unique, strict=False)) | table.roles | {"players": pairs[0]}
        if len(names) == 3 and len(wanted) == 2 and "team" not in table.roles:
            wanted.insert(0, "team")
        return table.roles | dict(zip(wanted, names, strict=False))

    def overlooked(self, table: Table) -> tuple[int, Roles] | None:
        return _rest_of_a_name(table, "player 1")


PLAYERS = Players()
