"""Right-to-left pages, measured as the browser draws them."""

from playwright.sync_api import expect

from tests.browser.table import expect_totals, shared_link, start, tap_hand, wait_until_live

# The letters of an element, in the order in which they stand from left to right.
AS_DRAWN = """element => {
  const letters = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (let at = 0; at < texts.currentNode.length; at++) {
      const range = new Range();
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + 1);
      const box = range.getBoundingClientRect();
      if (box.width) letters.push([box.left, range.toString()]);
    }
  }
  return letters.sort((a, b) => a[0] - b[0]).map(pair => pair[1]).join("").trim();
}"""

# In pixels. An empty inline block stands on the baseline.
INK_BELOW_THE_BOX = """element => {
  const pen = document.createElement("canvas").getContext("2d");
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const descent = pen.measureText(element.textContent).actualBoundingBoxDescent;
  const mark = element.appendChild(document.createElement("span"));
  mark.style.display = "inline-block";
  return mark.getBoundingClientRect().bottom + descent - element.getBoundingClientRect().bottom;
}"""


def opened(device, path, locale):
    page = device(locale=locale)
    page.goto(path)
    wait_until_live(page)
    return page


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


def test_two_viewers_follow_one_match_live_each_in_their_own_language(device):
    scorer = device()
    path = f"/m/{start(scorer, target=11)}/"
    arabic, english = opened(device, path, "ar-LB"), opened(device, path, "en-GB")
    tap_hand(scorer, "a", 12, bid=8)
    expect(arabic.locator(".headline")).to_have_text("الفوز لنا!")
    expect(arabic.locator("#sheet")).to_contain_text("الطلب 8، اللمّات 12")
    expect(english.locator(".headline")).to_have_text("We win!")
    expect(english.locator("#sheet")).to_contain_text("bid 8, took 12")


def test_a_negative_score_reads_correctly_under_its_own_sides_name(device):
    host = device()
    match_id = start(host, names=("Rami", "لينا", "عمر", "Dana"))
    page = opened(device, shared_link(host, match_id, "Keep score too"), "ar")

    def check_the_drawing():
        expect_totals(page, -8, 7)
        names, totals = page.locator("#board h2"), page.locator("#board .total")
        headings, cells = page.locator("#sheet thead th[class]"), page.locator("#sheet td b")
        expect(names.first).to_contain_text("Rami")
        expect(headings.first).to_contain_text("Rami")
        for above, below in ((names, totals), (headings, cells)):
            assert below.first.evaluate(AS_DRAWN) == "−8"
            assert middle(above.first) > page.viewport_size["width"] / 2 > middle(above.last)
            assert middle(below.first) > page.viewport_size["width"] / 2 > middle(below.last)

    # First as the phone's own script draws a waiting hand, then as the server does.
    page.context.set_offline(True)
    tap_hand(page, "a", 6, bid=8)
    expect(page.locator("#waiting")).to_have_text("بانتظار الإرسال: 1")
    check_the_drawing()
    page.context.set_offline(False)
    expect_totals(host, -8, 7)
    page.reload()
    wait_until_live(page)
    check_the_drawing()


def test_a_names_last_letter_keeps_its_dots(device):
    """Without them رامي is another word, and they hang below the line of a box that cuts names."""
    page = device()
    start(page, "Arba'a Turub", names=["رامي", "سامي", "علي", "هادي"])
    names = page.locator(".column h2 bdi, .winner bdi").all()
    assert [name.evaluate(INK_BELOW_THE_BOX) < 1 for name in names] == [True] * 4
