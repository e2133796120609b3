import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver, path
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from rest_framework.views import APIView

from clubs.access import actor_of
from config.urls import urlpatterns as real_urls


@cache_control(public=True, max_age=60)
def careless(request, **secrets):
    """Asks to be shared, whoever is reading."""
    return HttpResponse(f"{len(actor_of(request).keys)} keys")


urlpatterns = [
    path("careless/", careless),
    path("careless/<key>/", careless),
    path("embed/", xframe_options_exempt(careless)),
    *real_urls,
]
pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


@pytest.fixture
def match(api):
    return api.post("matches/", {"game": "tarneeb"}).json()


@pytest.mark.parametrize("address", ["/", "/admin/login/", "/api/v1/docs/", "/sw.js", "/nothing/"])
def test_nothing_inline_or_from_elsewhere_may_run(client, address):
    response = client.get(address)
    policy = response["Content-Security-Policy"]
    assert "script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert response["Referrer-Policy"] == "same-origin"


def test_a_page_made_for_embedding_may_be_framed_and_is_otherwise_as_strict(client):
    response = client.get("/embed/")
    assert "X-Frame-Options" not in response
    assert "frame-ancestors" not in response["Content-Security-Policy"]
    assert "script-src 'self';" in response["Content-Security-Policy"]


@pytest.mark.parametrize("address", ["/careless/abc/", "/careless/?invitation=abc"])
def test_an_address_with_a_key_reaches_no_cache_and_no_referrer(client, address):
    response = client.get(address)
    assert response["Cache-Control"] == "private, no-store"
    assert response["Referrer-Policy"] == "strict-origin"


def test_only_an_answer_to_a_stranger_can_be_shared(client, match):
    assert "public" in client.get("/careless/")["Cache-Control"]
    with_key = client.get("/careless/", headers={"Authorization": f"Bearer {match['key']}"})
    assert with_key["Cache-Control"] == "private, no-store"
    client.get(match["score_url"])
    assert client.get("/careless/")["Cache-Control"] == "max-age=60, private"


def test_an_answer_is_private_unless_its_view_says_otherwise(api, match):
    assert api.get(f"matches/{match['id']}/")["Cache-Control"] == "private, no-cache"


def test_a_cookie_alone_cannot_write(match):
    browser = Client(enforce_csrf_checks=True)
    browser.get(match["score_url"])
    hand = {"side": "a", "bid": 8, "tricks": 8}
    assert browser.post(f"/m/{match['id']}/hands/", hand).status_code == 403
    by_api = browser.post(f"/api/v1/matches/{match['id']}/hands/", hand, "application/json")
    assert by_api.status_code == 401


def test_no_view_is_excused_from_csrf_but_the_api_which_reads_no_cookie():
    def views(patterns):
        for pattern in patterns:
            nested = getattr(pattern, "url_patterns", None)
            yield from views(nested) if nested is not None else [pattern.callback]

    excused = [view for view in views(get_resolver().url_patterns) if hasattr(view, "csrf_exempt")]
    assert len(excused) > 10
    for view in excused:
        assert issubclass(view.cls, APIView)
        assert {kind.__name__ for kind in view.cls.authentication_classes} <= {
            "BearerAuthentication"
        }
