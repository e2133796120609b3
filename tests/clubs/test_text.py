import pytest
from django import forms
from django.template.loader import render_to_string

from core.web.filters import bdi


def test_an_error_marks_the_names_of_formats_and_keeps_the_rest_as_text():
    form = forms.Form({})
    form.is_valid()
    form.add_error(None, "«<b>Excelsior</b>»: احفظه بصيغة xlsx أوCSV UTF-8.")
    assert (
        "«&lt;b&gt;Excelsior&lt;/b&gt;»: احفظه بصيغة "
        '<span translate="no">xlsx</span> أو<span translate="no">CSV UTF-8</span>.'
    ) in render_to_string("forms/errors.html", {"form": form})


@pytest.mark.parametrize(
    ("name", "shown"),
    [("عمر & #34", "عمر &amp; \u200e#34"), ("#34 & عمر", "#34 &amp; عمر"), ("Al #34", "Al #34")],
)
def test_an_alias_after_arabic_keeps_its_sign_in_front(name, shown):
    assert bdi(name) == f"<bdi>{shown}</bdi>"
