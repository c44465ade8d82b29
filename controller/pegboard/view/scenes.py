"""Chooses the scene that the panel should show, from the state and the time."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from pegboard.display.endings import ENDING_MS
from pegboard.display.motion import REFUSAL_MS, frame_time
from pegboard.display.scene import (
    COVERED,
    Banner,
    BoardScene,
    Entry,
    Mark,
    Place,
    RecordScene,
    Scene,
    ScoreScene,
    Seat,
    StarsScene,
)
from pegboard.engine import EMPTY, Code, Match, Row, score_holes
from pegboard.play.choices import Player
from pegboard.play.coach import marked_rows
from pegboard.play.draft import Draft
from pegboard.play.modes.puzzle import MOST_STARS, stars_to_earn
from pegboard.play.notices import Notice
from pegboard.play.phases import (
    AwaitingCode,
    Ended,
    Guessing,
    Hiding,
    Marking,
    Revealing,
    Solving,
    draft_in,
    rows_in,
    wrong_rows_of,
)
from pegboard.play.standings import Record
from pegboard.play.state import State
from pegboard.puzzles import ladder
from pegboard.view.menu_scenes import menu_scene
from pegboard.view.status import game_number, seated_players
from pegboard.words import ENGLISH, Words

# Half a second, to the nearest frame below.
UNCOVERED_MS = frame_time(500)
SCORE_TURN_MS = 3000
# The last keys of a match show for this long, and then the result.
LAST_KEYS_MS = 480
REWARD_MS = 2400
_TAUGHT_PUZZLES = 4


def scene(state: State, now_ms: int, words: Words, address: Callable[[], str | None]) -> Scene:
    if state.asleep:
        return None
    if state.menu:
        return menu_scene(state, state.menu, now_ms, words, address, _refused_ms(state, now_ms))
    board = board_scene(state, now_ms, words)
    is_studied = board.highlight is not None or board.spotlight is not None
    if not isinstance(state.phase, Ended) or is_studied:
        return board
    if state.match:
        return _score(state, state.match, board) or board
    return _reward(state, state.phase, board.ended_ms) or _with_number(state, state.phase, board)


def board_scene(state: State, now_ms: int, words: Words = ENGLISH) -> BoardScene:
    """The board itself, even while the panel shows something else."""
    rows, refused_ms = rows_in(state.phase), _refused_ms(state, now_ms)
    board = BoardScene(
        state.level,
        age_ms=now_ms - state.active_at_ms,
        rows=rows,
        earned=tuple(row.holes or "" for row in rows) if rows and rows[0].holes else (),
        highlight=state.highlight,
        spotlight=state.spotlight,
        marked_rows=marked_rows(state),
        owner=_colour(state.info.player),
        chosen=None if state.match else _colour(state.choices.player),
        turn=_turn(state),
        is_puzzle=state.info.puzzle is not None,
        refused_ms=refused_ms,
        refused_holes=() if refused_ms is None else _refused_holes(state),
    )
    match phase := state.phase:
        case AwaitingCode():
            return board
        case Hiding():
            return replace(board, entry=_hidden_entry(state, phase, now_ms))
        case Guessing(draft=draft, waiting=waiting):
            day = None if any(draft.pegs) or rows or waiting else state.info.date
            return replace(
                board,
                entry=None if waiting and not waiting.rows_left else _entry(draft),
                waiting=phase.guesses[-1] if waiting else None,
                mark=Mark.CONTRADICTED,
                banner=Banner(f"{day.day}.{day.month}.{day.year}", board.age_ms) if day else None,
            )
        case Solving():
            return _solving(state, phase, board)
        case Marking(guess=guess, marks=marks):
            entry = Entry(guess or Code.blank(state.level.pegs), marks=marks if guess else None)
            is_stuck = state.refused and state.refused.notice is Notice.CONTRADICTION
            advice = Banner(words.say("led.find_slip"), board.age_ms) if is_stuck else None
            return replace(board, entry=entry, banner=advice)
        case Revealing(draft=draft):
            return replace(board, entry=_entry(draft, Place.CODE_LINE))
        case Ended():
            return _ended(state, phase, board, now_ms)
    assert_never(phase)


def _colour(player: Player | None) -> int | None:
    return player.colour if player else None


def _entry(draft: Draft, place: Place = Place.NEXT_ROW) -> Entry:
    return Entry(draft.pegs, draft.slot, draft.kept, place=place)


def _hidden_entry(state: State, phase: Hiding, now_ms: int) -> Entry:
    """Covers each peg soon after it is placed.

    Where an empty hole is a colour it is covered too, and so is the selection, which seeks it out.
    """
    draft, symbols, peeking = phase.draft, state.level.symbols, state.is_peeking
    fresh = {hole for hole, at_ms in phase.placed_at if now_ms - at_ms < UNCOVERED_MS}
    pegs = tuple(
        peg if peeking or hole in fresh or peg not in symbols else COVERED
        for hole, peg in enumerate(draft.pegs)
    )
    is_telling = EMPTY in symbols and draft.edited and now_ms - state.active_at_ms >= UNCOVERED_MS
    return Entry(pegs, None if is_telling and not peeking else draft.slot, place=Place.BOTTOM_LINE)


def _solving(state: State, phase: Solving, board: BoardScene) -> BoardScene:
    number = state.info.puzzle or 0
    if stars_to_earn(state) < MOST_STARS and number <= _TAUGHT_PUZZLES:
        # A child who has yet to learn what a key means is shown which pegs earned them.
        board = replace(board, earned=_earned(ladder()[number - 1].answer, phase.rows))
    return replace(
        board,
        entry=_entry(phase.draft),
        code=tuple(peg or COVERED for peg in phase.shown),
        hinted_hole=phase.hinted_hole,
        mark=Mark.WRONG if phase.hinted_hole is None else Mark.SETTLING,
        stars=state.standings.of(state.info.player).puzzle_stars.get(number, 0),
        banner=None
        if phase.draft.edited
        else Banner(str(number), board.age_ms, may_cover_rows=False),
    )


def _ended(state: State, phase: Ended, board: BoardScene, now_ms: int) -> BoardScene:
    game, earned = phase.game, board.earned
    if board.is_puzzle and game.secret:
        # With the answer known, each row can show which pegs earned its keys.
        earned = _earned(game.secret, game.rows)
    is_final = state.match is not None and state.match.is_over
    return replace(
        board,
        code=game.secret,
        earned=earned,
        marked_rows=wrong_rows_of(game),
        stars=state.stars or 0,
        outcome=game.outcome,
        ended_ms=None if phase.at_ms is None else now_ms - phase.at_ms,
        # After a match's last round it is the winner who is cheered, and not the breaker.
        is_animated=not is_final,
    )


def _earned(code: Code, rows: tuple[Row, ...]) -> tuple[str, ...]:
    return tuple(score_holes(code, row.guess) for row in rows)


def _seats(state: State) -> tuple[Seat, Seat]:
    first, second = map(_colour, seated_players(state))
    if bool(first) != bool(second):
        # The seat's own colour might be the very one that the other player has chosen.
        guest = (Player.BLACK if Player.GREY.colour in (first, second) else Player.GREY).colour
        first, second = first or guest, second or guest
    return Seat(0, first), Seat(1, second)


def _turn(state: State) -> Seat | None:
    if state.match is None:
        return None
    return _seats(state)[state.codemaker if state.is_hiding else 1 - state.codemaker]


def _refused_ms(state: State, now_ms: int) -> int | None:
    """The age of the latest refusal, for as long as it shows."""
    refused = state.refused
    return now_ms - refused.at_ms if refused and now_ms - refused.at_ms < REFUSAL_MS else None


def _refused_holes(state: State) -> tuple[int, ...]:
    """The holes at fault. A refusal that blames none points at where the press would have acted."""
    refused, draft = state.refused, draft_in(state.phase)
    if refused is None or refused.notice is Notice.WRONG_ANSWER:
        return ()
    # A codemaker's selection could give away an empty hole.
    return refused.holes or ((draft.slot,) if draft and not state.is_hiding else ())


def _score(state: State, match: Match, board: BoardScene) -> ScoreScene | None:
    """The score, when it is its turn on the panel. A match's result comes before `ok` can act."""
    seats, age_ms = _seats(state), board.age_ms
    if not match.is_over:
        is_due = age_ms // SCORE_TURN_MS % 2 == 1
        return ScoreScene(seats, match.points, (), age_ms % SCORE_TURN_MS) if is_due else None
    if board.ended_ms is not None:
        age_ms = board.ended_ms - LAST_KEYS_MS
    if age_ms // SCORE_TURN_MS % 3 == 2:
        return None
    winners = seats if match.winner is None else (seats[match.winner],)
    return ScoreScene(seats, match.points, winners, age_ms % (3 * SCORE_TURN_MS))


def _reward(state: State, phase: Ended, ended_ms: int | None) -> Scene:
    """The stars, and then each record, once a win's animation is over."""
    if ended_ms is None or not state.stars:
        return None
    turn, age_ms = divmod(ended_ms - ENDING_MS, REWARD_MS)
    if turn == 0:
        return StarsScene(state.stars, age_ms)
    if not 0 < turn <= len(phase.records):
        return None
    record, streak = phase.records[turn - 1], state.standings.of(state.info.player).streak
    return RecordScene(
        record, streak if record is Record.LONGEST_STREAK else len(phase.game.rows), age_ms
    )


def _with_number(state: State, phase: Ended, board: BoardScene) -> BoardScene:
    """Adds the game's number, after any rewards and a pause to look at the board."""
    age_ms = board.age_ms
    if board.ended_ms is not None:
        rewards = 1 + len(phase.records) if state.stars else 0
        age_ms = board.ended_ms - ENDING_MS - (rewards + 1) * REWARD_MS
    number = game_number(state) if age_ms >= 0 else None
    return replace(board, banner=Banner(f"#{number}", age_ms)) if number else board
