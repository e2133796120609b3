import pytest

pytestmark = pytest.mark.django_db
ARABIC = {"Accept-Language": "ar-JO,ar;q=0.9,en;q=0.8"}


def test_the_language_follows_the_browser(client):
    assert '<html lang="ar" dir="rtl">' in client.get("/", headers=ARABIC).text


def test_the_switch_is_remembered(client):
    assert client.get("/language/en/?next=/rules/tarneeb/").url == "/rules/tarneeb/"
    assert '<html lang="en" dir="ltr">' in client.get("/", headers=ARABIC).text


@pytest.mark.parametrize("back", ["https://example.com/", "//example.com/", "/\\example.com"])
def test_the_switch_leads_nowhere_else(client, back):
    assert client.get("/language/ar/", {"next": back}).url == "/"
