"""The games that Kaboot scores."""

from collections.abc import Mapping

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.rules.arbaa_turub import ArbaaTurub
from scoring.rules.protocol import Rules
from scoring.rules.tarneeb import Tarneeb

GAMES: Mapping[str, type[Rules]] = {Tarneeb.game: Tarneeb, ArbaaTurub.game: ArbaaTurub}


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


def house_rules_of(rules: Rules) -> dict[str, object]:
    return {rule.name: getattr(rules, rule.name) for rule in rules.house_rules}
