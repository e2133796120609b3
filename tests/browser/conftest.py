import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# The headless shell draws no window of its own, so a new phone costs it a quarter as much.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
# Not localhost, so that pages have only what a phone gets from a laptop over plain HTTP.
INSECURE_HOST = "laptop.local"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--js-flags=--max-opt=1",  # no page lives long enough to repay optimising its scripts
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


# Playwright keeps an event loop running, under which Django refuses to touch a database. So it
# lives for one module at a time, and is gone before any other test runs.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, NAMES)), os.environ.get("KABOOT_CHROMIUM"))
    if not path:
        pytest.skip(
            "Browser tests need Chromium on PATH (on Debian: apt install chromium), "
            "or its path in KABOOT_CHROMIUM"
        )
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def device(browser, server):
    """device() is a new phone with no cookies, device(laptop=True) a laptop. Script errors fail."""
    contexts, errors = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def new_page(*, laptop=False, secure=False, on=server, **options):
        origin = f"http://{'localhost' if secure else INSECURE_HOST}:{on.port}"
        context = browser.new_context(
            base_url=origin, **{**(LAPTOP if laptop else PHONE), **options}
        )
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note_blocked)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []
