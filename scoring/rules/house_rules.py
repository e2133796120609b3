"""Descriptions of house rules, from which the forms, the rules pages and the checks are made."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.text.names import whole_number

RuleValue = bool | int | str | None


@dataclass(frozen=True)
class Switch:
    name: str
    label: str

    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Invalid(
                _("The house rule %(name)s is true or false, not “%(value)s”."),
                name=self.name,
                value=value,
            )
        return value


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    options: Mapping[str, str]

    def read(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise Invalid(
                _("The house rule %(name)s is one of %(options)s, not “%(value)s”."),
                name=self.name,
                options=", ".join(self.options),
                value=value,
            )
        return value


@dataclass(frozen=True)
class Number:
    name: str
    label: str
    lowest: int
    highest: int
    optional: bool = False

    def read(self, value: object) -> int | None:
        if value is None and self.optional:
            return None
        number = whole_number(value)
        if number is None or not self.lowest <= number <= self.highest:
            raise Invalid(
                _("The house rule %(name)s is a number from %(low)s to %(high)s, not “%(value)s”."),
                name=self.name,
                low=self.lowest,
                high=self.highest,
                value=value,
            )
        return number


HouseRule = Switch | Choice | Number


@dataclass(frozen=True)
class Preset:
    label: str
    rules: Mapping[str, RuleValue]
    region: str = ""
    """Where it is played."""
    summary: str = ""
    """One line on what sets it apart."""


TARGET = Number("target", _("Total that wins"), 11, 501)
MAX_HANDS = Number("max_hands", _("End the match after this many hands"), 1, 200, optional=True)
