"""The pages that other people wrote work under the Content-Security-Policy."""

import pytest
from playwright.sync_api import expect

from tests.deployment.tables import Table
from tests.servers import kaboot


@pytest.fixture
def page(device):
    """Like every device, it fails its test if the policy blocks anything."""
    return device(laptop=True)


def test_the_api_browser_can_try_a_call(page):
    page.goto("/api/v1/docs/")
    page.get_by_placeholder("Filter by tag").fill("games")
    page.get_by_text("/api/v1/games/", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("arbaa_turub")


def test_the_admin_works(page, server):
    table = Table(server)
    table.enter()
    command = [
        "manage",
        "createsuperuser",
        "--no-input",
        "--username",
        "root",
        "--email",
        "a@b.org",
    ]
    kaboot(server.folder, *command, **server.env, DJANGO_SUPERUSER_PASSWORD="thirteen tricks")
    page.goto("/admin/")
    page.get_by_label("Username").fill("root")
    page.get_by_label("Password").fill("thirteen tricks")
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("#content-main .model-match")).to_be_visible()
    for link in [row.get_attribute("href") for row in page.locator("#content-main th a").all()]:
        assert page.goto(link).ok
        if (first := page.locator("#result_list tbody th a").first).count():
            assert page.goto(first.get_attribute("href")).ok


def test_an_inline_script_does_not_run(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        with page.expect_console_message(lambda line: "Content Security" in line.text):
            page.evaluate(
                """document.head.append(Object.assign(
                    document.createElement("script"), { textContent: "document.title = 'ran'" }))"""
            )
        assert page.title() != "ran"
