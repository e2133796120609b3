"""The games that Kaboot scores, and how their parts are found."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.rules.protocol import Rules

FOLDERS = {
    "tarneeb": "scoring.games.tarneeb",
    "arbaa_turub": "scoring.games.arbaa_turub",
    "forty_one": "scoring.games.forty_one",
}
"""The one list of games, in the order that pages offer them. Each folder is a Django app."""


def part_of(game: str, module: str, name: str) -> Any:
    """Something that every game's folder has, such as `PAD` in its pad.py."""
    return getattr(import_module(f"{FOLDERS[game]}.{module}"), name)


class Games(Mapping[str, type[Rules]]):
    """Each game's rules, imported when they are asked for, since they import this package."""

    def __getitem__(self, game: str) -> type[Rules]:
        rules: type[Rules] = part_of(game, "rules", "RULES")
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(FOLDERS)

    def __len__(self) -> int:
        return len(FOLDERS)


GAMES = Games()


def rules_for(game: str, *layers: Mapping[str, object]) -> Rules:
    """The game under its default house rules, overridden by each layer in turn."""
    if game not in GAMES:
        raise Invalid(
            _("The game is one of %(games)s, not “%(game)s”."), games=", ".join(GAMES), game=game
        )
    known = {rule.name: rule for rule in GAMES[game].house_rules}
    chosen = {name: value for layer in layers for name, value in layer.items()}
    for name in chosen:
        if name not in known:
            raise Invalid(
                _("This game has no house rule “%(name)s”. It has: %(known)s."),
                name=name,
                known=", ".join(known),
            )
    return GAMES[game](**{name: known[name].read(value) for name, value in chosen.items()})


def preset_for(game: str, name: str) -> Mapping[str, object]:
    """Every house rule of the game, as the named preset has it."""
    presets = rules_for(game).presets
    if name not in presets:
        raise Invalid(
            _("This game has no preset “%(name)s”. It has: %(known)s."),
            name=name,
            known=", ".join(presets),
        )
    return house_rules_of(rules_for(game, presets[name].rules))


def rules_asked(game: str, request: Mapping[str, Any]) -> dict[str, object]:
    """A request's `rules`, laid over its `preset`. It may have neither."""
    preset = preset_for(game, request["preset"]) if "preset" in request else {}
    return {**preset, **(request.get("rules") or {})}


def house_rules_of(rules: Rules) -> dict[str, object]:
    return {rule.name: getattr(rules, rule.name) for rule in rules.house_rules}


def nearest_preset(rules: Rules) -> tuple[str, dict[str, object]]:
    """The name of the preset that these rules are most like, and those that differ from it."""
    own, differences = house_rules_of(rules), {}
    for name in rules.presets:
        preset = house_rules_of(type(rules)(**rules.presets[name].rules))
        differences[name] = {rule: own[rule] for rule in own if own[rule] != preset[rule]}
    return min(differences.items(), key=lambda pair: len(pair[1]))
