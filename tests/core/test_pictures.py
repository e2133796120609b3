"""What is drawn of a poster."""

from xml.etree import ElementTree

from django.utils import translation

from core.sharing.pictures import png_of, svg_of
from core.sharing.posters import Line, Poster

LATIN, ARABIC = "Abdel Rahman " * 6, "عبد الرحمن " * 7


def drawn(*lines, notes=()):
    svg = svg_of(Poster("/", "Cup", lines=lines, notes=notes))
    assert png_of(svg).startswith(b"\x89PNG")
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [text.text.strip("\u2067\u2068\u2069") for text in texts]


def test_a_name_that_looks_like_markup_is_drawn_as_text():
    name = '</text><image href="x"/>'
    assert name in drawn(Line(name + "\x01", "41"))


def test_both_long_partners_keep_their_beginnings_and_end_in_their_own_direction():
    *_rest, names, _figure = drawn(Line(f"{LATIN} & {ARABIC}", "41"))
    latin, arabic = names.split(" & ")
    assert (latin[:5], latin[-2:]) == ("Abdel", "…\u200e")
    assert (arabic[:3], arabic[-2:]) == ("عبد", "…\u200f")


def test_notes_that_do_not_fit_are_left_out_whole():
    assert "Best of 3" in drawn(Line("Cedars"), notes=["Best of 3", f"Sits out: {LATIN} & Rami"])


def test_arabic_is_laid_out_from_the_right():
    with translation.override("ar"):
        svg = svg_of(Poster("/", "كأس", lines=[Line("رامي", "41")]))
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    *_rest, name, figure = texts
    assert int(name.get("x")) > int(figure.get("x"))
    assert name.text.startswith("\u2067")
