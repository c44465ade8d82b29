import re
from collections.abc import Mapping

import pytest

from pegboard.display.font import GLYPHS
from pegboard.engine import LEVELS
from pegboard.faults import FaultCode
from pegboard.play.choices import KeyStyle, MenuItem, Mode, ThemeName
from pegboard.play.notices import Notice
from pegboard.words import ENGLISH, LANGUAGES, unaccented, words_for
from pegboard.words.language import plural_form

every_language = pytest.mark.parametrize("language", LANGUAGES)


def entries(table, path=""):
    """Each dotted key, with its string or its table of plural forms."""
    for name, found in table.items():
        if isinstance(found, Mapping) and "one" not in found:
            yield from entries(found, f"{path}{name}.")
        elif not path.startswith("colours."):
            yield path + name, found


def texts(found):
    return list(found.values()) if isinstance(found, Mapping) else [found]


def blanks(found):
    return {frozenset(re.findall(r"{(\w+)}", text)) for text in texts(found)}


@every_language
def test_no_language_lacks_a_string_or_a_blank(language):
    english, other = dict(entries(ENGLISH.table)), dict(entries(words_for(language).table))

    assert list(other) == list(english)
    for key, found in other.items():
        assert all(texts(found)), key
        assert blanks(found) == blanks(english[key]), key


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_sentence_is_left_in_english(language):
    english = dict(entries(ENGLISH.table))

    for key, found in entries(words_for(language).table):
        assert found != english[key] or len(found.split()) <= 2, key


@every_language
def test_each_plural_has_its_languages_own_forms(language):
    forms = {plural_form(language, count) for count in range(200)}
    table = dict(entries(words_for(language).table))

    for key, found in entries(ENGLISH.table):
        if isinstance(found, Mapping):
            assert set(table[key]) == forms, key


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "1 row, 2 rows, 5 rows, 12 rows, 21 rows, 22 rows"),
        ("hr", "1 red, 2 reda, 5 redova, 12 redova, 21 red, 22 reda"),
        ("pl", "1 rząd, 2 rzędy, 5 rzędów, 12 rzędów, 21 rzędów, 22 rzędy"),
    ],
)
def test_a_count_chooses_its_form(language, said):
    words = words_for(language)

    assert ", ".join(words.say("count.rows", count=n) for n in (1, 2, 5, 12, 21, 22)) == said


@every_language
def test_no_two_pegs_share_a_label(language):
    colours = words_for(language).table["colours"]
    names, labels = colours["names"][1:], colours["labels"][1:]

    assert len(set(labels)) == len(names) == 10
    for earlier, (name, label) in enumerate(zip(names, labels, strict=True)):
        clashes = name[:2] in labels[:earlier]
        assert label == name[:2] or (clashes and label[0] == name[0] and label[1] in name[2:])


@every_language
def test_the_leds_can_show_every_letter_of_the_menu(language):
    for key, found in entries(words_for(language).table["led"]):
        letters = unaccented("".join(texts(found)).format(count=2)).upper()
        assert set(letters) <= set(GLYPHS), key


def test_everything_that_the_board_can_report_has_words():
    table = ENGLISH.table

    assert set(table["notice"]) == set(Notice)
    assert set(table["fault"]) == set(FaultCode)
    assert set(table["levels"]) == set(LEVELS)
    assert set(table["value"]) >= {*ThemeName, *KeyStyle}
    assert (list(table["menu"]), list(table["mode"])) == (list(MenuItem), list(Mode))
