"""The card and the overlay, read as they would be printed."""

import io

import numpy as np
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from hardware.kit import ROOT, fonts, keypad
from hardware.kit.drawings import overlay
from hardware.kit.drawings.paper import Paper
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.outputs import documents, outputs
from hardware.kit.words import printed_words
from pegboard.display.theme import TRUE_COLOURS
from pegboard.words import LANGUAGES, words_for

SIZE = Dimensions()
PER_MM = 4

each_language = pytest.mark.parametrize("language", LANGUAGES)


def printed(source):
    """Each page's text, and its pixels at true size with y upwards."""
    with pypdfium2.PdfDocument(source) as document:
        return [
            (
                page.get_textpage().get_text_range(),
                np.asarray(page.render(PER_MM * 25.4 / 72).to_pil().convert("RGB"))[::-1],
            )
            for page in document
        ]


def phrases(language):
    tables = printed_words(language).items()
    return {(table, key): words for table, rows in tables for key, words in rows.items()}


@pytest.mark.parametrize("path", documents(SIZE))
def test_committed_document_is_current(path):
    pages = zip(printed(ROOT / path), printed(documents(SIZE)[path]()), strict=True)

    for (text, pixels), (fresh_text, fresh_pixels) in pages:
        assert text == fresh_text, "run make hardware"
        assert np.abs(pixels.astype(int) - fresh_pixels).max() < 16, "run make hardware"


@pytest.mark.parametrize("path", ["images/wiring.png", "images/sheets.png"])
def test_committed_picture_of_a_document_is_current(path):
    with Image.open(ROOT / path) as old, Image.open(io.BytesIO(outputs(SIZE)[path]())) as new:
        difference = np.asarray(old.convert("RGB"), int) - np.asarray(new.convert("RGB"))

    assert np.abs(difference).max() < 40, "run make hardware"


@each_language
def test_card_is_one_page_that_starts_with_the_goal_and_keeps_its_margins(language):
    (text, pixels), _ = printed(ROOT / "sheets" / f"{language}.pdf")
    goal, margin = printed_words(language)["goal"], 10 * PER_MM

    assert text.splitlines()[:2] == [goal["title"], goal["first"]]
    assert (pixels < 255).sum() == (pixels[margin:-margin, margin:-margin] < 255).sum()


@each_language
def test_every_phrase_is_translated_and_printed(language):
    text = " ".join(text for text, _ in printed(ROOT / "sheets" / f"{language}.pdf"))
    own, english = phrases(language), phrases("en")

    assert own.keys() == english.keys()
    assert language == "en" or [key for key in own if own[key] == english[key] != "Normal"] == []
    for phrase in own.values():
        for piece in phrase.format(length=overlay.RULER).split(" | "):
            assert piece in text


@each_language
def test_the_fonts_have_every_letter(language):
    letters = "".join([*phrases(language).values(), *map(words_for(language).colour, TRUE_COLOURS)])

    for path in (fonts.REGULAR, fonts.BOLD):
        with TTFont(path) as font:
            assert {letter for letter in letters if ord(letter) not in font.getBestCmap()} == set()


@each_language
def test_the_overlay_alone_leads_to_each_mode_by_its_colour(language):
    _, (text, _) = printed(ROOT / "sheets" / f"{language}.pdf")
    names = enumerate(overlay.mode_names(words_for(language)), 1)
    way = [printed_words(language)["overlay"]["modes"], *(f"{n} {name}" for n, name in names)]

    assert "".join(" ".join(way).split()) in "".join(text.split())


def test_the_modes_are_printed_in_the_menus_order():
    assert overlay.mode_names(words_for("en")) == ["Solo", "Duel", "Reverse", "Puzzle", "Daily"]


def test_words_too_long_to_read_in_their_place_are_refused():
    with pytest.raises(ValueError, match="Too long for 10 mm: a very long"):
        Paper(50, 50).text("a very long caption", (25, 25), 3, room=10)


def test_overlay_at_true_size_rings_each_colour_cap_in_its_colour():
    _, (_, pixels) = printed(ROOT / "sheets" / "en.pdf")

    for key in (key for key in keypad.layout() if key.control.colour):
        x, y = np.add(overlay.lid_origin(SIZE), key.centre) * PER_MM
        ring = (key.width / 2 + SIZE.fit + 0.5) * PER_MM
        colours = {"#" + pixels[int(y), int(x + side * ring)].tobytes().hex() for side in (-1, 1)}
        assert colours == {TRUE_COLOURS[key.control.colour]}
