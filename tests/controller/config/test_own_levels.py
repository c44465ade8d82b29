import pytest

from pegboard.config import parse_settings
from pegboard.engine import LEVELS, KeyRule, Level
from pegboard.errors import InputError


def last_ids(settings):
    return [level.id for level in settings.all_levels[11:]]


def test_the_junior_levels_follow_the_owners():
    settings = parse_settings("[levels.mine]")

    assert last_ids(settings) == ["super-blank", "mine", "junior-easy", "junior-medium"]
    assert parse_settings("").all_levels == tuple(LEVELS.values())


def test_an_owners_level_outranks_a_junior_one_of_its_name():
    settings = parse_settings("[levels.Junior-Medium]\npegs = 5")

    assert last_ids(settings) == ["super-blank", "Junior-Medium", "junior-easy"]
    assert settings.find_level("junior-medium") == Level("Junior-Medium", 5, 6, 10, 5, "ignored")


@pytest.mark.parametrize(
    ("line", "keys"), [("", KeyRule.GROUPED), ('keys = "Per-Hole"', KeyRule.PER_HOLE)]
)
def test_an_owner_chooses_the_keys(line, keys):
    assert parse_settings(f"[levels.mine]\n{line}").find_level("mine").keys is keys


def test_unknown_keys_are_refused_with_the_choices():
    with pytest.raises(InputError, match=r"levels\.mine\.keys.*per-hole"):
        parse_settings('[levels.mine]\nkeys = "per-peg"')
