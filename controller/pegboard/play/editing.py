"""The actions that make a row, whether it is a guess, a code or a puzzle's answer."""

from collections.abc import Sequence

from pegboard.engine import EMPTY, Code, EmptyHoles, Level, Row
from pegboard.play.actions import Action, Verb
from pegboard.play.draft import Draft
from pegboard.play.notices import Notice, Refused
from pegboard.play.state import State


def edit(draft: Draft, level: Level, action: Action, is_guess: bool = False) -> Draft:
    """Selects a hole, or changes a peg. On some levels only a guess may have empty holes."""
    number = action.number
    match action.verb:
        case Verb.PLACE:
            return draft.place(require_colour(level, number))
        case Verb.SPOTLIGHT if action.before:
            return draft.unplace(action.before, require_colour(level, number), action.chord)
        case Verb.SELECT:
            return draft.select(require_hole(level, number))
        case Verb.CLEAR:
            selected = draft.select(require_hole(level, number))
            return selected.put(EMPTY) if draft.pegs[number] else selected
        case Verb.STEP:
            return draft.step(_ring(level, is_guess), number)
        case Verb.STEP_COLOUR:
            return draft.step(level.symbols, number)
        case Verb.STEP_HOLE:
            return draft.select(require_hole(level, number)).step(_ring(level, is_guess), 1)
    return move_in(draft, action)


def move_in(draft: Draft, action: Action) -> Draft:
    """Acts on what is the same in a row of pegs and a row of keys."""
    match action.verb:
        case Verb.MOVE:
            return draft.move(action.number)
        case Verb.ADVANCE:
            return draft.advance()
        case Verb.TAKE_BACK if draft.pegs.is_blank:
            raise Refused(Notice.NOTHING_TO_TAKE_BACK)
        case Verb.TAKE_BACK:
            return draft.take_back()
    raise Refused(Notice.NOT_NOW)


def edit_or_copy(
    state: State, draft: Draft, rows: Sequence[Row], action: Action, is_guess: bool = False
) -> Draft:
    """Edits the draft, or copies into it from the highlighted row, or else the latest."""
    if action.verb is Verb.COPY_ROW:
        return draft.fill(_row_to_copy(state, rows))
    if action.verb is Verb.COPY_PEG:
        peg = _row_to_copy(state, rows)[require_hole(state.level, action.number)]
        if peg not in state.level.symbols:
            raise Refused(Notice.NOTHING_TO_COPY, (action.number,))
        return draft.place(peg)
    return edit(draft, state.level, action, is_guess)


def require_hole(level: Level, hole: int) -> int:
    if hole >= level.pegs:
        raise Refused(Notice.NO_SUCH_SLOT, tuple(range(level.pegs)))
    return hole


def require_colour(level: Level, colour: int) -> int:
    if colour > level.colours:
        raise Refused(Notice.NO_SUCH_COLOUR)
    return colour


def require_intent(state: State, draft: Draft, action: Action) -> None:
    """Asks for a confirmation, if a slip of the finger could have played this legal row."""
    empty = draft.pegs.holes_with(EMPTY)
    doubtful = not draft.edited or (state.config.confirm_incomplete and empty)
    if doubtful and not action.is_confirmed:
        # Where a code may have empty holes, pointing at them would give them away.
        holes = empty if empty and not state.is_hiding else tuple(range(len(draft.pegs)))
        raise Refused(Notice.HOLD_TO_PLAY, holes)


def _ring(level: Level, is_guess: bool) -> range:
    """What a hole steps through."""
    may_be_empty = is_guess and level.empty_holes is EmptyHoles.IGNORED
    return range(EMPTY, level.colours + 1) if may_be_empty else level.symbols


def _row_to_copy(state: State, rows: Sequence[Row]) -> Code:
    if not rows:
        raise Refused(Notice.NOTHING_TO_COPY)
    return rows[-1 if state.highlight is None else state.highlight].guess
