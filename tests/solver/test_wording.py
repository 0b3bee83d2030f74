from solver.wording import printable, quoted


def test_control_characters_are_spelled_out():
    assert printable("a\x1b[2J\n\x7f\x9b\u202e\ud800") == "a\\x1b[2J\\n\\x7f\\x9b\\u202e\\ud800"


def test_other_text_stays_as_it_is():
    text = "Café\xa0日本 \U0001f469\u200d\U0001f4bb C:\\boards"
    assert printable(text) == text


def test_a_long_quote_is_cut():
    assert quoted("x" * 41) == f"'{'x' * 40}...'"
