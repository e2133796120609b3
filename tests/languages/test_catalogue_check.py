"""The check that CI runs, tried on a project of one file."""

import runpy
import shutil

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.skipif(
    not shutil.which("msgfmt"), reason="Needs gettext (on Debian: apt install gettext)"
)
script = runpy.run_path(str(ROOT / "locale/catalogues.py"))
PO = "locale/ar/LC_MESSAGES/django.po"
CODE = 'from core.errors import gettext_noop as _\n\n_("A bid of <b>%(bid)s</b>")\n'


def replace(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    for name in ("locale", "scoring", "tests"):
        (root / name).mkdir()
    (root / "scoring/rules.py").write_text(CODE)
    (root / "tests/test_rules.py").write_text('_("Not for users")\n')
    assert not list(script["update"](root, ["ar"]))
    replace(root / PO, '</b>"\nmsgstr ""', '</b>"\nmsgstr "طلب <b>%(bid)s</b>"')
    assert script["compile_catalogue"](root / PO)
    return root


@pytest.fixture
def project(translated, tmp_path):
    return shutil.copytree(translated, tmp_path / "project")


def test_a_translated_project_passes(project):
    assert list(script["check"](project)) == []


def test_a_new_catalogue_has_no_placeholders_and_nothing_from_tests(project):
    text = (project / PO).read_text("utf-8")
    assert '"Language: ar\\n"' in text
    for unwanted in ("PACKAGE", "YEAR", "FULL NAME", "LL@li.org", "fuzzy", "Not for users"):
        assert unwanted not in text


@pytest.mark.parametrize(
    ("path", "old", "new", "fault"),
    [
        ("scoring/rules.py", "\n\n", '\n\n_("Undo")\n', "untranslated: 'Undo'"),
        ("scoring/rules.py", "A bid of", "The bid of", "fuzzy"),
        (PO, "طلب", "الطلب", "django.mo is stale"),
        (PO, "طلب <b>%(bid)s", "طلب <b>%(bet)s", "its placeholders differ"),
        (PO, "طلب <b>", "طلب ", "its tags differ"),
    ],
)
def test_the_check_names_what_is_wrong_and_changes_nothing(project, path, old, new, fault):
    replace(project / path, old, new)
    before = (project / PO).read_bytes()
    assert fault in "\n".join(script["check"](project))
    assert (project / PO).read_bytes() == before
