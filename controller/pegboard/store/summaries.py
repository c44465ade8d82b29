"""The history's running totals as JSON."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from pegboard.engine import Level, Match, MatchLength
from pegboard.history.summary import Block, Figures, LevelTallies, OpenMatch, Summary, Tally
from pegboard.play.choices import GUEST, Mode
from pegboard.play.codec import Json, read_level, read_player, write_level
from pegboard.play.standings import Standing, Standings


def write_summary(summary: Summary) -> Json:
    """Writes the totals. Each level is defined once, and then goes by its place in that list."""
    places = {level: place for place, level in enumerate(summary.everyone.levels)}
    standings = summary.standings.players
    return {
        "levels": [write_level(level) for level in places],
        "everyone": _write_figures(summary.everyone, places),
        "players": {who: _write_figures(each, places) for who, each in summary.players.items()},
        "standings": {who or GUEST: _write_standing(own) for who, own in standings.items()},
        "level_ids": summary.level_ids,
        "modes": summary.modes,
        "open_matches": [
            [m.id, m.match.length, m.match.scores, m.key] for m in summary.open_matches
        ],
    }


def read_summary(record: Json) -> Summary:
    levels = [read_level(level) for level in record["levels"]]
    players = {
        read_player(who) or GUEST: _read_figures(own, levels)
        for who, own in record["players"].items()
    }
    standings = {
        read_player(who): _read_standing(own, players[who])
        for who, own in record["standings"].items()
    }
    # Format 2 holds one open match, or null.
    open_matches = record.get("open_matches") or [record.get("open_match")]
    return Summary(
        _read_figures(record["everyone"], levels),
        players,
        Standings(standings),
        tuple(record["level_ids"]),
        tuple(map(Mode, record["modes"])),
        tuple(_read_open_match(*fields) for fields in open_matches if fields),
    )


def _write_standing(standing: Standing) -> Json:
    dailies = [[level, year, f"{days:x}"] for (level, year), days in standing.dailies.items()]
    streaks = {"streak": standing.streak, "best_streak": standing.best_streak}
    return {"puzzle_stars": standing.puzzle_stars, "dailies": dailies} | streaks


def _read_standing(record: Json, figures: Figures) -> Standing:
    stars = {int(number): stars for number, stars in record["puzzle_stars"].items()}
    dailies = {(level, year): int(days, 16) for level, year, days in record["dailies"]}
    wins = {level: tallies.unaided.rows_needed for level, tallies in figures.levels.items()}
    best_rows = {level: min(rows) for level, rows in wins.items() if rows}
    return Standing(stars, dailies, best_rows, record["streak"], record["best_streak"])


def _read_open_match(
    match_id: int, length: MatchLength, scores: list[int], key: Any = None
) -> OpenMatch:
    if key:
        (first, second), level_id = key
        key = (read_player(first), read_player(second)), level_id
    return OpenMatch(match_id, Match(length, tuple(scores)), key)


def _write_figures(figures: Figures, places: Mapping[Level, int]) -> Json:
    return {
        "levels": [
            [places[level], *map(_write_tally, (each.unaided, each.hinted, each.reverse))]
            for level, each in figures.levels.items()
        ],
        "overall": _write_tally(figures.overall),
        "progress": [_write_block(block, places) for block in figures.progress],
    }


def _read_figures(record: Json, levels: list[Level]) -> Figures:
    return Figures(
        {
            levels[place]: LevelTallies(levels[place], *map(_read_tally, tallies))
            for place, *tallies in record["levels"]
        },
        _read_tally(record["overall"]),
        tuple(_read_block(block, levels) for block in record["progress"]),
    )


def _write_tally(tally: Tally) -> list[Any]:
    return [tally.played, tally.won, tally.streak, tally.best_streak, [*tally.rows_needed.items()]]


def _read_tally(fields: list[Any]) -> Tally:
    played, won, streak, best_streak, rows_needed = fields
    return Tally(played, won, streak, best_streak, dict(rows_needed))


def _write_block(block: Block, places: Mapping[Level, int]) -> list[Any]:
    wins = [(places[level], count) for level, count in block.wins.items()]
    return [block.games, block.won, wins, block.rows, int(block.until.timestamp())]


def _read_block(fields: list[Any], levels: list[Level]) -> Block:
    games, won, wins, rows, until = fields
    by_level = {levels[place]: count for place, count in wins}
    return Block(games, won, by_level, rows, datetime.fromtimestamp(until, UTC))
