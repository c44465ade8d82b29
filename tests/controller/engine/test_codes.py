"""Wherever a code is taken, it may be text or numbers."""

import pytest

from pegboard.engine import (
    LEVELS,
    Code,
    Game,
    Keys,
    ReverseGame,
    Row,
    number_of,
    score,
    score_holes,
)
from pegboard.solver import count, review, suggest
from pegboard.words import ENGLISH, read_code

LEVEL = LEVELS["original"]
TAKERS = [
    Code,
    Code.parse,
    lambda code: Game.start(LEVEL, code),
    lambda code: Game(LEVEL, code),
    lambda code: Game.start(LEVEL, "1122").play(code),
    lambda code: ReverseGame(LEVEL).mark(code, Keys(1, 0)),
    lambda code: ReverseGame(LEVEL).reveal(code),
    lambda code: (score(code, "1122"), score_holes("1122", code), number_of(LEVEL, code)),
    lambda code: Row.per_hole(code, "b..."),
    lambda code: Row("1122", 1, 1).admits(code),
    lambda code: [ask(LEVEL, [Row(code, 3, 0)]) for ask in (count, suggest, review)],
]


@pytest.mark.parametrize("take", TAKERS)
def test_every_form_of_a_code_gives_one_result(take):
    forms = ["1234", "red,yellow,blue,orange", " Red, 2 BLUE;4\n", (1, 2, 3, 4), [1, 2, 3, 4]]

    assert [take(form) for form in forms] == [take(Code.parse("1234"))] * len(forms)


@pytest.mark.parametrize("take", TAKERS)
def test_anything_else_is_a_value_error_with_the_cause(take):
    for code, cause in [
        (1234, "text or whole numbers"),
        (("1", "2", "3", "4"), "text or whole numbers"),
        ((1.0, 2, 3, 4), "text or whole numbers"),
        ({1, 2, 3, 4}, "order"),
        ((1, 2, 3, 11), "from 1 to 10"),
        ((1, 2, 3, -1), "from 1 to 10"),
        ("red,teal,blue,orange", "English names"),
    ]:
        with pytest.raises(ValueError, match=cause):
            take(code)


def test_a_row_with_a_guess_in_text_is_counted():
    assert count(LEVEL, [Row(guess="1122", black=1, white=0)]) == 256


def test_codes_of_two_lengths_are_not_scored():
    with pytest.raises(ValueError, match="the code has 4 holes, and the guess 3"):
        score("1234", "123")


def test_the_engine_reads_english_as_the_commands_do():
    colours = ENGLISH.table["colours"]

    for text in (*colours["names"], *colours["also"], "10", "1,2,10,4", "10 34", "red 10 ."):
        assert str(Code(text)) == read_code(text)
