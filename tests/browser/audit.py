"""Everything that is checked on a page. docs/accessibility.md says what each check is for."""

from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

CHECKS = Path(__file__).with_suffix(".js").read_text().rstrip(";\n")
SMALL_PHONE = {"width": 320, "height": 568}
LAPTOP = {"width": 1366, "height": 768}
# WCAG 2.2 AA and axe's own best practice are its default rules and this one.
AXE = """async () => {
  const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
  const { violations } = await axe.run({ ...options, preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 130)} ${failureSummary}`));
}"""
OWN_CHECKS = "['sideways', 'squeezed', 'smallTargets', 'hiddenFocus'].flatMap((c) => audit[c]())"


class Audit:
    """Watches a page while it loads, then checks it in place at each size and in each theme."""

    def __init__(self, page):
        self.page, self.loading = page, []
        self.chromium = page.context.new_cdp_session(page)
        page.add_init_script(f"window.startAudit = () => {{ {AXE_SCRIPT}; ({CHECKS})(); }}")
        page.on("request", self.note_request)
        page.on("console", self.note_blocked)

    def note_request(self, request):
        host = urlsplit(request.url).netloc
        if not request.is_navigation_request() and host not in ("", urlsplit(self.page.url).netloc):
            self.loading.append(f"loaded from another host: {request.url}")

    def note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.loading.append(f"blocked: {message.text}")

    def faults(self, phone_theme="light", laptop_theme="dark"):
        page, found = self.page, []
        page.evaluate("startAudit()")
        # For a moment after a tap, the pad covers that spot against a double tap.
        expect(page.locator(".shield")).to_have_count(0)
        page.evaluate("audit.unfold()")
        page.keyboard.press("Shift")  # after a click, a browser shows no focus until a key is used
        for size, theme in ((LAPTOP, laptop_theme), (SMALL_PHONE, phone_theme)):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=theme)
            page.evaluate("scrollTo(0, 0)")
            faults = page.evaluate(AXE)
            faults += page.evaluate(OWN_CHECKS)
            faults += [f"at 200% text, {fault}" for fault in self.with_large_text()]
            found += [f"{size['width']} px, {theme}: {fault}" for fault in faults]
        found, self.loading = [*self.loading, *found], []
        return list(dict.fromkeys(found))

    def with_large_text(self):
        """By the browser's own setting, which unlike a style also moves the breakpoints."""
        self.chromium.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        try:
            assert (
                self.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
            )
            return self.page.evaluate("audit.sideways()")
        finally:
            self.chromium.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
