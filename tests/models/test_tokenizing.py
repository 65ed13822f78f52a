import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simcourse.bigram import tokenize

CLEAN = "The naïve café's first office\nisn't well-known."
WORDS = ["the", "naïve", "café's", "first", "office", "isn't", "well", "known"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        "\ufeff" + CLEAN,
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("fi", "ﬁ"),
        CLEAN.replace("ffi", "ﬃ"),
        CLEAN.replace("-", "\u2011"),
        CLEAN.replace("é", "e\u200d\u0301"),
        CLEAN.replace("first", "ｆｉｒｓｔ"),
        CLEAN.replace("first", "‘_first_’™ ❤\ufe0f"),
        *(CLEAN.replace("'", mark) for mark in "’‘ʼ´`"),
        *(CLEAN.replace(" ", space) for space in "\u00a0\u202f\u3000\t"),
        *(CLEAN.replace("ff", f"f{unseen}f") for unseen in "\u00ad\u200b\u200c\u200e\u2060\u034f"),
    ],
    ids=ascii,
)
def test_text_as_people_type_it_gives_the_same_words(text):
    assert tokenize(text) == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("हिन्दी में लिखिए। धन्यवाद", ["हिन्दी", "में", "लिखिए", "धन्यवाद"]),
        ("தமிழ் மொழி", ["தமிழ்", "மொழி"]),
        ("שָׁלוֹם, עולם", [unicodedata.normalize("NFC", "שָׁלוֹם"), "עולם"]),
        ("ΟΔΟΣ, Мир; Straße", ["οδος", "мир", "straße"]),
        ("İzmir izmir", ["izmir", "izmir"]),
        ("J\u030c ǰ", ["ǰ", "ǰ"]),
        ("'Tis 1978—the dogs' day", ["tis", "1978", "the", "dogs", "day"]),
        (" … \u0301 ' ", []),
    ],
)
def test_scripts_and_punctuation(text, words):
    assert tokenize(text) == words


@given(st.text())
def test_the_unicode_form_makes_no_difference(text):
    assert tokenize(unicodedata.normalize("NFD", text)) == tokenize(text)


@pytest.mark.parametrize("text", [b"the cat", ["the", "cat"], None])
def test_bad_input_is_named(text):
    with pytest.raises(TypeError, match="^text must"):
        tokenize(text)
