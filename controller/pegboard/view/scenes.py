"""Chooses the scene that the panel should show, from the state and the time."""

from collections.abc import Callable
from datetime import date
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
    PowerOffScene,
    QuestionScene,
    RecordScene,
    Scene,
    ScoreScene,
    Seat,
    StarsScene,
)
from pegboard.engine import EMPTY, Code, Match, Row, score_holes
from pegboard.engine.scoring import BLACK, NO_KEY, WHITE
from pegboard.play.actions import BLACK_KEY, WHITE_KEY
from pegboard.play.choices import MenuItem, Player
from pegboard.play.coach import marked_rows
from pegboard.play.controls import Control
from pegboard.play.draft import Draft
from pegboard.play.game_info import Origin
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
    game_in,
    rows_in,
    waiting_in,
    wrong_rows_of,
)
from pegboard.play.schemes import PLAYS_ITSELF_MS, plays_itself_at
from pegboard.play.standings import Record
from pegboard.play.state import State
from pegboard.puzzles import ladder
from pegboard.view.menu_scenes import menu_scene
from pegboard.words import ENGLISH, Words

# Half a second, to the nearest frame below.
UNCOVERED_MS = frame_time(500)
SCORE_TURN_MS = 3000
# The last keys of a match show for this long, and then the result.
LAST_KEYS_MS = 480
REWARD_MS = 2400
_TAUGHT_PUZZLES = 4
_KEYS = {BLACK_KEY: BLACK, WHITE_KEY: WHITE}
_SUBJECTS = {
    Notice.HOLD_FOR_HINT: MenuItem.HINT,
    Notice.HOLD_TO_GIVE_UP: MenuItem.GIVE_UP,
    Notice.HOLD_TO_PEEK: MenuItem.PEEK,
    Notice.HOLD_TO_POWER_OFF: MenuItem.POWER_OFF,
}


def scene(state: State, now_ms: int, words: Words, address: Callable[[], str | None]) -> Scene:
    if state.powering_off:
        return PowerOffScene()
    if state.asleep:
        return None
    if question := state.question:
        about = _subject(state, question.about)
        return QuestionScene(question.yes, about, now_ms - question.since_ms)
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
    phase, info = state.phase, state.info
    rows, waiting = rows_in(phase), waiting_in(phase)
    refused_ms = _refused_ms(state, now_ms)
    board = BoardScene(
        info.level,
        now_ms - state.active_at_ms,
        rows,
        earned=tuple(row.holes or "" for row in rows) if rows and rows[0].holes else (),
        waiting=waiting.rows[-1].guess if waiting else None,
        entry=_entry_in(state, now_ms),
        highlight=state.highlight,
        spotlight=state.spotlight,
        marked_rows=marked_rows(state),
        owner=_colour(info.player),
        chosen=None if state.match else _colour(state.choices.player),
        turn=_turn(state),
        is_puzzle=info.puzzle is not None,
        refused_ms=refused_ms,
        refused_holes=() if refused_ms is None else _refused_holes(state),
        is_discounted=_is_aided(state) or info.origin is Origin.REPEATED_DAILY,
    )
    match phase:
        case Guessing() if info.date and not (any(phase.draft.pegs) or rows or waiting):
            return board._replace(banner=_date_banner(state, info.date, words, board.age_ms))
        case Solving():
            return _solving(state, phase, board)
        case Marking() if state.refused and state.refused.notice is Notice.CONTRADICTION:
            has_hint = Control.HINT in state.config.keypad.buttons
            said = words.say("led.find_slip") if has_hint else "?"
            return board._replace(banner=Banner(said, board.age_ms))
        case Ended():
            return _ended(state, phase, board, now_ms)
    return board


def is_daily_covered(state: State, now_ms: int) -> bool:
    """Whether a finished daily's pegs must not show, as the next player has its code to find."""
    phase = state.phase
    if not isinstance(phase, Ended) or state.info.date is None or state.is_peeking:
        return False
    # A loser has no rewards, and gets about as long to look at the code.
    turns = 1 + len(phase.records) if phase.game.is_won else 2
    return phase.at_ms is None or now_ms - phase.at_ms >= ENDING_MS + turns * REWARD_MS


def _is_aided(state: State) -> bool:
    game, draft = game_in(state.phase), draft_in(state.phase)
    has_hint = draft is not None and draft.hinted
    return has_hint or (state.info.is_aided(game) if game else state.info.coached)


def _date_banner(state: State, day: date, words: Words, age_ms: int) -> Banner:
    is_repeat = state.info.origin is Origin.REPEATED_DAILY
    warning = words.say("led.no_credit") + "  " if is_repeat else ""
    return Banner(f"{warning}{day.day}.{day.month}.{day.year}", age_ms)


def _colour(player: Player | None) -> int | None:
    return player.colour if player else None


def _subject(state: State, about: Notice) -> MenuItem | None:
    """The menu item whose picture says what a question is about."""
    return _SUBJECTS.get(about) or (state.menu.item if state.menu else None)


def _entry_in(state: State, now_ms: int) -> Entry | None:
    match phase := state.phase:
        case Guessing() if phase.waiting and not phase.waiting.rows_left:
            return None
        case Guessing() | Solving():
            return _entry(state, phase.draft, now_ms)
        case Hiding():
            return _hidden_entry(state, phase, now_ms)
        case Marking():
            return _marked_entry(state, phase, now_ms)
        case Revealing():
            return _entry(state, phase.draft, now_ms, Place.CODE_LINE)
        case AwaitingCode() | Ended():
            return None
    assert_never(phase)


def _entry(state: State, draft: Draft, now_ms: int, place: Place = Place.NEXT_ROW) -> Entry:
    due_ms = plays_itself_at(state)
    return Entry(
        draft.pegs,
        None if draft.at_end else draft.slot,
        draft.kept,
        place=place,
        is_begun=draft.edited or (draft.slot > 0 and not draft.kept),
        is_ready=draft.at_end,
        countdown=None if due_ms is None else 1 - (due_ms - now_ms) / PLAYS_ITSELF_MS,
    )


def _marked_entry(state: State, phase: Marking, now_ms: int) -> Entry:
    if phase.guess is None:
        return Entry(Code.blank(state.level.pegs))
    if phase.holes is None:
        return Entry(phase.guess, marks=phase.marks)
    keys = _entry(state, phase.holes, now_ms)
    return Entry(
        phase.guess,
        marks=phase.marks,
        is_ready=keys.is_ready or keys.countdown is not None,
        stepped_keys="".join(_KEYS.get(key, NO_KEY) for key in keys.pegs),
        key_slot=keys.slot,
    )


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
    entry = _entry(state, draft, now_ms, Place.BOTTOM_LINE)
    slot = None if is_telling and not peeking else entry.slot
    return entry._replace(pegs=pegs, slot=slot, kept=frozenset())


def _solving(state: State, phase: Solving, board: BoardScene) -> BoardScene:
    number = state.info.puzzle or 0
    if stars_to_earn(state) < MOST_STARS and number <= _TAUGHT_PUZZLES:
        # A child who has yet to learn what a key means is shown which pegs earned them.
        board = board._replace(earned=_earned(ladder()[number - 1].answer, phase.rows))
    return board._replace(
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
    is_covered = is_daily_covered(state, now_ms)
    return board._replace(
        is_covered=is_covered,
        code=None if is_covered else game.secret,
        earned=() if is_covered else earned,
        spotlight=None if is_covered else board.spotlight,
        marked_rows=wrong_rows_of(game),
        mark=Mark.WRONG,
        stars=state.stars or 0,
        outcome=game.outcome,
        ended_ms=None if phase.at_ms is None else now_ms - phase.at_ms,
        # After a match's last round it is the winner who is cheered, and not the breaker.
        is_animated=not is_final,
    )


def _earned(code: Code, rows: tuple[Row, ...]) -> tuple[str, ...]:
    return tuple(score_holes(code, row.guess) for row in rows)


def _seats(state: State) -> tuple[Seat, Seat]:
    first, second = map(_colour, state.seated_players)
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
        return StarsScene(state.stars, age_ms, _is_aided(state))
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
    number = state.game_number if age_ms >= 0 else None
    return board._replace(banner=Banner(f"#{number}", age_ms)) if number else board
