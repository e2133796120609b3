"""Usable by everyone: every screen is audited in both languages, and each check is seen to fail."""

import pytest

from tests.browser.audit import LAPTOP, Audit
from tests.browser.scenery import Scenery
from tests.browser.screens import SCREENS
from tests.servers import Server

# Each language meets both themes, and so does each size of screen.
THEMES = {"en": ("light", "dark"), "ar": ("dark", "light")}


@pytest.fixture(scope="module")
def scenery(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("scenery")) as server:
        yield Scenery(server)


@pytest.fixture(scope="module")
def tab(browser, scenery):
    """tab(who, language) is that person's one tab. A new one for each screen would be slower."""
    tabs, url = {}, scenery.server.url

    def audited_tab(who, language):
        if (who, language) not in tabs:
            context = browser.new_context(base_url=url, locale=language, service_workers="block")
            cookies = scenery.cookies[who].items()
            context.add_cookies([{"name": name, "value": v, "url": url} for name, v in cookies])
            # A hand left waiting, or a bid that was tapped, must not reach the next screen.
            context.add_init_script(
                "location.host && (localStorage.clear(), sessionStorage.clear())"
            )
            audit = tabs[who, language] = Audit(context.new_page())
            # A Playwright route would turn the browser's cache off.
            audit.chromium.send("Network.enable")
            audit.chromium.send("Network.setBlockedURLs", {"urls": ["*/in-play/"]})
        return tabs[who, language]

    yield audited_tab
    for audit in tabs.values():
        audit.page.context.close()


@pytest.mark.parametrize("screen", SCREENS, ids=str)
@pytest.mark.parametrize("language", THEMES)
def test_a_screen_is_usable_by_everyone(tab, scenery, screen, language):
    audit = tab(screen.who, language)
    try:
        audit.page.set_viewport_size(LAPTOP)
        screen.open(audit.page, scenery.names)
        assert audit.page.locator("html").get_attribute("lang") == language
        faults = audit.faults(*THEMES[language])
        assert not faults, "\n".join(faults)
    finally:
        audit.page.goto("about:blank")
        audit.page.unroute_all()


FLAWS = {
    "image-alt": "add('<img src=/static/img/icon.svg>')",
    "dark: color-contrast": "add('<p>Dark on dark</p>', 'color: #222')",
    "light: color-contrast": "add('<p>Pale on pale</p>', 'color: #ddd')",
    "320 px, light: scrolls sideways": "add('<p>Wide</p>', 'width: 330px')",
    "at 200% text, scrolls sideways": "add('<p>Wide when large</p>', 'width: 12rem')",
    "squeezed": "add('<p>From the paper</p>', 'width: 1em; overflow-wrap: anywhere')",
    "a target of 43 by 43": "add('<button>Go</button>', 'width: 43px; height: 43px')",
    "no focus ring": "add('<button class=button>Go</button>', 'outline: none')",
    "covered while focused": "add('<p>Over</p>', 'position: fixed; inset: 0; z-index: 99')",
    "blocked": "add('<p style=\"color: red\">Inline</p>')",
    # The same server under its other name, which the policy refuses before anything is sent.
    "another host": "add(`<img alt='' src='//localhost:${location.port}/static/img/icon.svg'>`)",
}
ADD = """(html, style = "") => {
  const main = document.querySelector("main");
  main.insertAdjacentHTML("beforeend", html);
  main.lastElementChild.style.cssText = style;
}"""


@pytest.mark.parametrize("fault", FLAWS)
def test_a_check_finds_its_fault(browser, server, fault):
    with browser.new_context(service_workers="block") as context:
        audit = Audit(context.new_page())
        audit.page.goto(f"{server.url}/sign-in/")
        audit.page.evaluate(f"() => {{ const add = {ADD}; {FLAWS[fault]} }}")
        assert any(fault in found for found in audit.faults())
