import io
from html.parser import HTMLParser

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from clubs.models import Player
from core.web.downloads import download
from tests.pages import OpenPage

API = "/api/v1/clubs/cedar-club/players/import/"
PAGE = "/c/cedar-club/roster/import/"
LIST = "Members\r\n\r\nالاسم;الهاتف\r\nرامي حداد;0123\r\nلينا خوري;0456\r\nرامي  حداد;\r\n"
NAMES = ["رامي حداد", "لينا خوري"]


def names():
    return list(Player.objects.order_by("pk").values_list("name", flat=True))


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, column in sheets.items():
        sheet = book.create_sheet(title)
        for cell in column:
            sheet.append([cell])
    book.save(file)
    return SimpleUploadedFile("members.xlsx", file.getvalue())


class TestApi:
    @pytest.fixture
    def send(self, api, owner):
        return api.using(owner.token).client.post

    @pytest.mark.parametrize(
        "claimed", ["text/csv", "application/json", "application/x-www-form-urlencoded", ""]
    )
    def test_the_body_is_the_file_whatever_its_type(self, send, claimed):
        answer = send(API, LIST.encode("cp1256"), content_type=claimed).json()
        assert (answer["added"], names()) == (2, NAMES)
        assert [(row["row"], row["repeats"]) for row in answer["skipped"]] == [(1, None), (6, 4)]

    def test_a_dry_run_saves_nothing_and_a_second_import_adds_nothing(self, send):
        def upload(query=""):
            return send(API + query, {"file": workbook(Members=["Name", *NAMES])}).json()

        assert (upload("?dry_run=true")["names"], names()) == (NAMES, [])
        assert upload()["added"] == 2
        assert (upload()["added"], upload()["known"]) == (0, 2)

    def test_one_bad_row_is_named_and_nothing_is_saved(self, send):
        refused = send(API, "name\nRami\n#REF!\n", content_type="text/csv")
        assert (refused.status_code, names()) == (400, [])
        assert "Row 3" in refused.json()["detail"]

    def test_a_missing_file_is_explained(self, send):
        assert "empty" in send(API, b"", content_type="text/csv").json()["detail"]
        assert "“file”" in send(API, {"other": "Rami"}).json()["detail"]
        broken = send(API, b"Rami", content_type="multipart/form-data; boundary=x")
        assert "“file”" in broken.json()["detail"]


class Carried(HTMLParser):
    """The hidden fields that a browser would send back."""

    def __init__(self, page):
        super().__init__()
        self.fields = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attrs):
        field = dict(attrs)
        if field.get("type") == "hidden":
            self.fields[field["name"]] = field.get("value", "")


class TestPage:
    @pytest.fixture
    def send(self, browser_of, owner):
        client = browser_of(owner)

        def post(after=None, **fields):
            return client.post(PAGE, (Carried(after).fields if after else {}) | fields)

        return post

    def test_a_file_is_chosen_once_previewed_and_confirmed(self, send):
        preview = send(file=SimpleUploadedFile("members.csv", LIST.encode("utf-16")))
        assert "2 new players" in preview.text
        assert "Row 6 repeats row 4" in preview.text
        assert names() == []
        assert send(preview, confirm="").status_code == 302
        assert names() == NAMES

    def test_text_changed_since_the_preview_is_previewed_again(self, send):
        again = send(send(text="1. Rami\n2. Lina"), text="1. Rami\n2. Dana", confirm="")
        assert names() == []
        send(again, text="1. Rami\n2. Dana", confirm="")
        assert names() == ["Rami", "Dana"]

    def test_it_asks_which_sheet_and_remembers(self, send):
        question = send(file=workbook(Men=["Name", "Rami"], Women=["Name", "Lina"]))
        assert 'type="radio" name="sheet" value="Women"' in question.text
        preview = send(question, sheet="Women")
        assert OpenPage(None, PAGE, preview, having="seen").values["sheet"] == "Women"
        send(preview, sheet="Women", confirm="")
        assert names() == ["Lina"]

    def test_refused_text_stays_in_its_box(self, send):
        refused = send(text="name\nRami\n???")
        assert refused.status_code == 400
        assert "Rami\n???</textarea>" in refused.text

    @pytest.mark.parametrize("fields", [{}, {"kept": "é"}, {"kept": "AAAA"}, {"text": "\x00"}])
    def test_nothing_usable_is_an_error_on_the_form(self, send, fields):
        assert send(**fields).status_code == 400


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../a"b\r\nSet-Cookie: x', 'attachment; filename="a b Set-Cookie x.csv"'),
        ("أرز", "attachment; filename*=utf-8''%D8%A3%D8%B1%D8%B2.csv"),
        ("..", 'attachment; filename="kaboot.csv"'),
    ],
)
def test_a_downloads_name_is_safe_in_a_header_and_on_a_disk(name, header):
    assert download(kind="csv", name=name, header=["a"], rows=[])["Content-Disposition"] == header


def test_a_workbook_for_an_arabic_reader_runs_right_to_left():
    with translation.override("ar"):
        response = download(kind="xlsx", name="أرز", header=["الاسم"], rows=[["=1+1"]])
    sheet = openpyxl.load_workbook(io.BytesIO(response.content))["أرز"]
    assert (sheet.sheet_view.rightToLeft, sheet["A2"].data_type) == (True, "s")
