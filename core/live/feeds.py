"""What a stream shows, and to whom."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from django.http import HttpRequest
from django.utils import translation

from core.live.bus import Event


class Owner(Protocol):
    """Whatever decides who may watch a feed."""

    @property
    def access_topic(self) -> str:
        """Its streams are closed on this topic when that changes."""


@dataclass(frozen=True)
class Feed:
    """Viewers of equal feeds share one rendering, so `key` holds all that `render` varies by."""

    key: Hashable
    topics: frozenset[str]
    render: Callable[[], Event] = field(compare=False)
    for_page: bool = False
    takes_events: bool = False
    """Its events are the ones that writers publish, so none is skipped in a burst."""

    @classmethod
    def of_json(
        cls,
        key: Hashable,
        owner: Owner,
        topics: Iterable[str],
        render: Callable[[], Event],
        *,
        takes_events: bool = False,
    ) -> Self:
        return cls(key, _topics(owner, topics), render, takes_events=takes_events)

    @classmethod
    def of_html(
        cls, key: Hashable, owner: Owner, topics: Iterable[str], render: Callable[[], Event]
    ) -> Self:
        """Each event is elements with ids, which replace their namesakes on the page."""
        language = translation.get_language()

        def render_in_language() -> Event:
            with translation.override(language):
                return render()

        return cls((key, language), _topics(owner, topics), render_in_language, for_page=True)


def _topics(owner: Owner, topics: Iterable[str]) -> frozenset[str]:
    return frozenset({*topics, owner.access_topic})


def wants_html(request: HttpRequest) -> bool:
    """Pages ask with `?page=`; programs get JSON."""
    return "page" in request.GET


FeedRoutes = dict[str, Callable[..., Any]]
"""Routes under /live/, each to a function of the request and its actor that returns a feed."""
