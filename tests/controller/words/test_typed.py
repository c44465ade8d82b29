import pytest

from pegboard.engine import Code
from pegboard.errors import InputError
from pegboard.words import LANGUAGES, read_code, words_for


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_colour_can_be_typed_by_name(language):
    names = ",".join(words_for(language).colour(number) for number in range(11))

    assert read_code(names) == read_code(names.upper()) == str(Code(range(11))) == ".1234567890"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" 12 34\r\n", "1234"),
        ("“red, Yellow;  BLUE orange”", "1234"),
        ("\ufeff１２３４", "1234"),
        ("1…", "1..."),
        ("zolty,smeda,gra,lila,gray", "27959"),
        ("ro\u0308d,.,3", "1.3"),
        ("1,2,10,4", "1204"),
        ("10 23", "1023"),
    ],
)
def test_codes_as_people_type_them(typed, code):
    assert read_code(typed) == code


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("red,yelow", "'yelow' is not a colour. Did you mean yellow"),
        ("12x4", "Write 1234"),
        ("1" * 10**6, "at most 200 characters"),
    ],
    ids=range(3),
)
def test_what_is_no_code_says_why(typed, complaint):
    with pytest.raises(InputError, match=complaint):
        read_code(typed)
