"""What tables settle for themselves, and the usual ways of settling it."""

from core.errors import gettext_noop as _
from scoring.rules.house_rules import MAX_HANDS, TARGET, Choice, Number, Preset, Switch

PRESETS = {
    "standard": Preset(
        _("Standard"), {}, summary=_("Bids start at 1, and from 7 they count double.")
    ),
    "lebanese_400": Preset(
        _("Lebanese 400"),
        {
            "values": "lebanese",
            "minimum_bid": 2,
            "rising_minimums": True,
            "partner_needs": "zero_or_more",
            "both_qualify": "higher_player",
        },
        region=_("Lebanon"),
        summary=_("Bids start at 2 and count double from 5. The minimums rise from 30."),
    ),
    "syrian": Preset(
        _("Syrian"),
        {"values": "face", "minimum_bid": 2},
        region=_("Syria"),
        summary=_("Bids start at 2, and none counts double."),
    ),
}

HOUSE_RULES = (
    TARGET,
    Choice(
        "values",
        _("A bid is worth"),
        {
            "double_from_7": _("Itself, and double from 7"),
            "face": _("Always itself"),
            "lebanese": _("What the Lebanese table says"),
        },
    ),
    Number("minimum_bid", _("Lowest bid"), 1, 2),
    Switch("rising_minimums", _("Minimum bids rise at totals of 30, 40 and 50")),
    Choice(
        "partner_needs",
        _("The winner's partner must be"),
        {"above_zero": _("Above zero"), "zero_or_more": _("On zero or more")},
    ),
    Choice(
        "both_qualify",
        _("If both sides get home together, the win goes to"),
        {"higher_side": _("The higher sum"), "higher_player": _("The highest player")},
    ),
    MAX_HANDS,
)
