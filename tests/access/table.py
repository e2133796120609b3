"""Reading routes.txt, and listing the routes that Kaboot really has."""

from dataclasses import dataclass
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.urls import URLResolver, get_resolver, resolve

ADMIN = "admin/"
MEMBERS = ("owner", "organiser", "scorer")
STRANGERS = ("host", "outsider", "anonymous")
# Those who may see most ask first, so that any cache is full of what the rest must not see.
PEOPLE = (*MEMBERS, "card", "rival", "key", *STRANGERS)

_GROUPS = {
    "anyone": PEOPLE,
    "accounts": (*MEMBERS, "outsider"),
    "members": MEMBERS,
    "organisers": ("owner", "organiser"),
    "owner": ("owner",),
    "key": ("key",),
    "card": ("card",),
    "rival": ("rival",),
    "cards": ("card", "rival"),
    "host": ("host",),
    "nobody": (),
}


def people(who, visibility):
    public = () if visibility == "private" else PEOPLE
    groups = _GROUPS | {"public": public, "readers": (*public, *MEMBERS)}
    return [each for each in PEOPLE if any(each in groups[name] for name in who.split("+"))]


@dataclass(frozen=True)
class Row:
    method: str
    address: str
    who: str
    body: str = ""

    def __str__(self):
        return f"{self.method} {self.address} {self.body}".strip()

    @property
    def names(self):
        return Template(self.address + " " + self.body).get_identifiers()

    def filled(self, things):
        return Template(self.address).substitute(things), Template(self.body).substitute(things)


def _read():
    prefix = ""
    for line in Path(__file__).with_name("routes.txt").read_text().splitlines():
        if line.startswith("["):
            prefix = line.strip("[]")
        elif line and not line.startswith("#"):
            methods, path, who, *body = line.split(maxsplit=3)
            for method in methods.split(","):
                address = prefix if path == "." else prefix + path
                yield Row(method, address, who, "" if method == "GET" else "".join(body))


ROWS = list(_read())


def route_of(address):
    path = urlsplit(address).path
    route = resolve(path, settings.LIVE_URLCONF if path.startswith("/live/") else None).route
    return ADMIN if route.startswith(ADMIN) else route


def stream_of(address):
    return route_of(address), *parse_qs(urlsplit(address).query).get("page", ())


def all_routes():
    def walk(patterns, prefix):
        for each in patterns:
            route = prefix + str(each.pattern)
            if isinstance(each, URLResolver) and route != ADMIN:
                yield from walk(each.url_patterns, route)
            else:
                yield route

    roots = (get_resolver(), get_resolver(settings.LIVE_URLCONF))
    return {route for root in roots for route in walk(root.url_patterns, "")}
