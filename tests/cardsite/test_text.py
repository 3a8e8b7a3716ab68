import random

import pytest

from cardsite.text import NotTextError, decode

WORDS = [
    "Café",
    "Zoë’s",
    "Fée",
    "Cœur",
    "Übel",
    "Muña",
    "«",
    "»",
    "–",
    "2x",
    "ALT_CORE_B_AX_04_C",
    ";",
]
SHORT = [
    "3 Café",
    "1 Séléné\r\n",
    "3 × Muña – ¡olé!",
    "3 Kitsune: £5 ½",
    "1\xa0Kitsune",
    "Nom;Qté\nÉté;2\n",
    "!!!???;;;,,,,,\n,,,,\n",
    "# coding: utf-8\n3 Café",
    "\x1b[1m3 Kitsune\x1b[0m\n",
]
MARKED = ["utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", [*MARKED, "utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_short_lists_are_read_in_every_stated_encoding(encoding):
    dice = random.Random(1)
    made_up = ["3 " + " ".join(dice.choices(WORDS, k=dice.randint(1, 5))) for _ in range(60)]
    for text in (*SHORT, *made_up):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*MARKED, "utf-8"])
@pytest.mark.parametrize("text", ["é", "火", "Колода", "3 Kit\u200bsune", "🎲 3 Issun-bōshi"])
def test_any_script_is_read_from_unicode(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_accent_at_the_end_of_a_long_windows_file_is_read():
    text = "3 Kitsune\r\n" * 3000 + "1 Café"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("padding", [b"\x1a", b"\0", b"\0" * 100, b"\0" * 101])
def test_padding_at_the_end_is_dropped(padding):
    assert decode(b"3 Kitsune\n" + padding) == "3 Kitsune\n"


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04",
        b"%PDF-1.7",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10",
        b"3 Kit\0sune\n2 Inari\n3 Daughter of Yggdrasil\n\n",
        b"\x81\x8d\x8f\x90",
    ],
)
def test_what_is_no_text_is_refused(data):
    with pytest.raises(NotTextError):
        decode(data)


def test_an_empty_file_is_empty_text():
    assert decode(b"") == decode(b"\xef\xbb\xbf") == decode(b"\xff\xfe") == ""
