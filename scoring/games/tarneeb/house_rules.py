"""What tables settle for themselves, and the usual ways of settling it."""

from core.errors import gettext_noop as _
from scoring.rules.house_rules import MAX_HANDS, TARGET, Choice, Number, Preset, Switch

PRESETS = {
    "standard": Preset(
        _("Standard"), {}, summary=_("To 41. If the others pass, the dealer must bid 7.")
    ),
    "classic_31": Preset(
        _("Classic 31"),
        {
            "target": 31,
            "failed_13_defenders": "double",
            "all_pass": "redeal_same_dealer",
            "direction": "counter_clockwise",
        },
        region=_("The Levant"),
        summary=_("To 31. Four passes are a redeal, and a failed 13 pays the defenders double."),
    ),
    "egyptian": Preset(
        _("Egyptian"),
        {"doubling": True, "no_trump": True, "direction": "counter_clockwise"},
        region=_("Egypt"),
        summary=_("To 41. The defenders may double, and a hand may have no trump."),
    ),
}

HOUSE_RULES = (
    TARGET,
    Choice(
        "failed_13_defenders",
        _("Against a failed 13, defenders score"),
        {"tricks": _("Their tricks"), "double": _("Double their tricks")},
    ),
    Choice(
        "all_pass",
        _("When everyone passes"),
        {
            "dealer_bids_7": _("The dealer must bid 7"),
            "redeal_same_dealer": _("The same dealer deals again"),
            "redeal_next_dealer": _("The next dealer deals again"),
        },
    ),
    Choice(
        "direction",
        _("Direction of play"),
        {"clockwise": _("Clockwise"), "counter_clockwise": _("Counter-clockwise")},
    ),
    Switch("kaboot_bonus", _("Kaboot scores 16")),
    Switch("defenders_always_score", _("Defenders score their tricks on a made bid too")),
    Switch("doubling", _("The defenders may double the contract")),
    Switch("no_trump", _("A hand may be played without a trump")),
    Number("lose_at", _("A side loses on sinking to this negative total"), -501, -1, True),
    MAX_HANDS,
)
