from dataclasses import replace

import pytest

from pegboard.cli.books import books
from pegboard.engine import LEVELS, Code, Level, Row
from pegboard.errors import Failure, InputError
from pegboard.solver import par, suggest
from pegboard.solver.author import RECIPES, write_book
from pegboard.solver.book import Book, ReplayStats, book_name, book_of, save_book, stats_of
from pegboard.solver.replay import replay, secrets_of

EASY = LEVELS["breaker-easy"]


@pytest.mark.parametrize(
    ("level_id", "total", "worst"),
    [
        ("breaker-easy", 196, 4),
        ("master-easy", 1435, 5),
        ("breaker-medium", 1435, 5),
        ("original", 5625, 6),
        ("mini", 5625, 6),
        ("master-medium", 34_400, 7),
        ("junior-easy", 54, 3),
        ("junior-medium", 3785, 4),
    ],
)
def test_hints_reach_the_target_against_every_code(level_id, total, worst):
    level = LEVELS[level_id]

    record = replay(level, secrets_of(level))

    assert record.total <= total
    assert record.worst <= worst
    assert par(level) == record.total / level.code_count


@pytest.mark.parametrize("level", LEVELS.values(), ids=lambda level: level.id)
def test_every_level_has_a_book_of_legal_last_rows(level):
    book = book_of(level)

    assert suggest(level, []) == book.look_up([])
    for line in book.text.splitlines():
        level.check_guess(line.split()[-1], level.rows - 1)


@pytest.mark.parametrize("level_id", ["breaker-easy", "original", "junior-easy"])
def test_the_recipe_gives_the_book_in_the_package(level_id):
    level = LEVELS[level_id]

    assert write_book(RECIPES[book_name(level)]) == book_of(level)


def test_a_book_goes_by_the_levels_definition_not_its_id():
    twin = Level("mine", 4, 6, 8, 7, "ignored")
    namesake = Level("original", 4, 7, 10, 4, "refused")

    assert par(twin) == par(LEVELS["original"])
    assert par(namesake) is None
    assert par(replace(twin, empty_holes="colour")) is None
    assert par(replace(twin, rows=5)) is None


def test_a_row_that_is_not_the_books_leaves_it():
    book = Book("[10] 4455\n[] 1123\n")

    assert str(book.look_up([Row(Code.parse("1123"), 1, 0)])) == "4455"
    assert book.look_up([Row(Code.parse("1124"), 1, 0)]) is None


def test_a_lost_game_shows_as_the_worst():
    record = replay(EASY, secrets_of(EASY), lambda level, rows: Code.parse("123"))

    assert record == ReplayStats(games=60, total=1 + 59 * 11, worst=11)


def test_the_command_makes_a_book_and_then_finds_it_sound(tmp_path, capsys):
    books(["Breaker-Easy"], make=True, folder=tmp_path / "new")
    books(["breaker-easy"], folder=tmp_path / "new")

    line = "breaker-easy: 196 rows in 60 games (mean 3.267, worst 4)"
    assert capsys.readouterr().out.splitlines() == [line, line]


def test_the_command_finds_a_book_that_plays_worse_than_it_claims(tmp_path):
    save_book(EASY, Book("[] 111\n"), stats_of(EASY), tmp_path)

    with pytest.raises(Failure, match=r"claims 196 rows .* but its replay gives"):
        books([EASY.id], folder=tmp_path)


def test_the_command_finds_a_missing_book(tmp_path):
    with pytest.raises(Failure, match="no book for mini"):
        books(["mini"], folder=tmp_path)


def test_the_command_finds_a_damaged_book(tmp_path):
    save_book(EASY, book_of(EASY), stats_of(EASY), tmp_path)
    (file,) = tmp_path.glob("*.gz")
    file.write_bytes(file.read_bytes()[:20])

    with pytest.raises(Failure, match="damaged"):
        books([EASY.id], folder=tmp_path)


def test_the_command_says_when_it_cannot_write(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(Failure, match="Cannot write"):
        books([EASY.id], make=True, folder=tmp_path / "file")


def test_the_command_suggests_the_nearest_level():
    with pytest.raises(InputError, match="Did you mean super"):
        books(["supper"])
