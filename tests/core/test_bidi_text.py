from django.utils import translation

from core.text.bidi import set_apart


def test_only_a_name_in_the_other_direction_is_set_apart():
    assert set_apart("Rami") == "Rami"
    assert set_apart("رامي") == "\u2068رامي\u2069"
    with translation.override("ar"):
        assert set_apart("Rami") == "\u2068Rami\u2069"


def test_an_alias_after_arabic_keeps_its_sign_in_front():
    assert set_apart("رامي & #34") == "\u2068رامي & \u200e#34\u2069"
    with translation.override("ar"):
        assert set_apart("رامي & #34") == "رامي & \u200e#34"
