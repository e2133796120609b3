"""The rules of each game. Every number in their tables is worked out by the engine."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access import actor_of
from core.errors import NotFound
from scoring.access import match_to_watch
from scoring.presenters.wording import rule_in_words, rule_options, rules_in_force
from scoring.rules import GAMES, preset_for, replay, rules_for
from scoring.views.table import way_back


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    """With `?match=`, the page shows that match's own house rules; with `?preset=`, a preset's."""
    if game not in GAMES:
        raise NotFound(_("Kaboot does not score that game."))
    actor = actor_of(request)
    match = match_to_watch(actor, request.GET["match"]) if request.GET.get("match") else None
    preset = request.GET.get("preset")
    rules = rules_for(game, preset_for(game, preset) if preset else {})
    if match and match.game == game:
        rules = match.game_rules
    context = {
        "rules": rules,
        "game": _(rules.label),
        "presets": rules.presets,
        "preset": preset,
        "in_force": rules_in_force(rules),
        "back": way_back(actor, match) if match else None,
        "examples": [(_(title), replay(rules, hands)) for title, hands in rules.examples],
        "house_rules": [
            (_(rule.label), rule_in_words(rule, getattr(rules, rule.name)), rule_options(rule))
            for rule in rules.house_rules
        ],
    }
    return render(request, f"{game}/rules.html", context)
