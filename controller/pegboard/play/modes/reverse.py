"""Reverse: the board guesses at a code in the player's head, and the player gives the keys."""

from dataclasses import replace

from pegboard.engine import EMPTY, Code, Keys, Level, ReverseGame
from pegboard.play import lifecycle
from pegboard.play.actions import BLACK_KEY, WHITE_KEY, Action, Verb
from pegboard.play.choices import Mode
from pegboard.play.draft import Draft
from pegboard.play.editing import edit, move_in, require_colour, require_hole, require_intent
from pegboard.play.effects import Position
from pegboard.play.events import NewGame
from pegboard.play.game_info import AnyGame, GameInfo, Origin, Statistic
from pegboard.play.modes import ModeRules, Opening
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import Marking, Revealing, with_row
from pegboard.play.state import State

_KEY_RING = (EMPTY, BLACK_KEY, WHITE_KEY)


class Reverse(ModeRules):
    allows_hints = False
    secret_refusal = "in reverse the code stays in the player's head"

    def opening(self, state: State, asked: NewGame) -> Opening:
        info = self.new_info(state, Mode.REVERSE, Origin.IMAGINED)
        return Opening(info, Marking(ReverseGame(info.level)))

    def statistic(self, info: GameInfo, game: AnyGame) -> Statistic:
        return Statistic.REVERSE


RULES = Reverse()


def mark(state: State, phase: Marking, action: Action) -> State:
    """Takes an action while the player gives keys to the board's guess."""
    match action.verb:
        case Verb.GIVE_UP:
            return ask_for_code(state, phase)
        case Verb.UNDO_KEYS:
            return state.next_turn(_reopened(phase.game))
        case Verb.SPOTLIGHT:
            require_colour(state.level, action.number)
            return state
        case _ if phase.guess is None or phase.checking:
            raise Refused(Notice.THINKING)
        case Verb.ADD_KEY:
            return state.with_phase(_with_key(phase, action.number))
        case Verb.CLEAR_KEYS:
            return state.with_phase(replace(phase, marks=Keys(), holes=None))
        case Verb.PLAY | Verb.GIVE_KEYS:
            is_meant = any(phase.marks) or all(phase.row.pegs)
            if not (is_meant or action.is_confirmed):
                raise Refused(Notice.HOLD_TO_PLAY)
            return state.next_turn(replace(phase, checking=True))
    return state.with_phase(with_row(phase, _edited_keys(phase.row, state.level, action)))


def reveal(state: State, phase: Revealing, action: Action, now_ms: int) -> State:
    """Takes an action while the player types their code."""
    match action.verb:
        case Verb.UNDO_KEYS:
            return state.next_turn(_reopened(phase.game) if phase.reopens else Marking(phase.game))
        case Verb.PLAY:
            told = phase.game.reveal(phase.draft.pegs)
            require_intent(state, phase.draft, action)
            return lifecycle.end(state, told, now_ms)
    return state.with_phase(replace(phase, draft=edit(phase.draft, state.level, action)))


def ask_for_code(state: State, phase: Marking) -> State:
    """Gives up. Keys that were refused join the rows, since the slip may lie in them.

    All black is left out, as it would end the game as a win.
    """
    game, keys = phase.game, phase.refused
    if phase.guess and keys is not None and keys.black < game.level.pegs:
        game = game.mark(phase.guess, keys)
    return state.next_turn(Revealing(game, Draft.blank(game.level.pegs), game != phase.game))


def take_guess(state: State, phase: Marking, guess: Code | None) -> State:
    """Shows the solver's guess. If it has failed, any legal guess lets the game go on."""
    level, played = state.level, len(phase.game.rows)
    fallback = level.code_at(played % level.code_count)
    return state.with_phase(replace(phase, guess=guess or fallback))


def position_to_check(state: State, phase: Marking) -> Position | None:
    """The position that the confirmed keys would lead to."""
    marked = _marked(phase)
    return Position(state.position.level, marked.rows) if marked else None


def take_count(state: State, phase: Marking, remaining: int | None, now_ms: int) -> State:
    """Accepts the keys unless no code fits them. If the solver has failed, they are trusted."""
    game = _marked(phase)
    if game is None or remaining == 0:
        marking = replace(phase, checking=False, refused=phase.marks)
        return state._replace(phase=marking, refused=Refused(Notice.CONTRADICTION, at_ms=now_ms))
    if game.is_won:
        return lifecycle.end(state, game, now_ms)
    if game.is_over:
        return state.next_turn(Revealing(game, Draft.blank(game.level.pegs), reopens=True))
    return state.with_phase(Marking(game))


def _marked(phase: Marking) -> ReverseGame | None:
    return phase.game.mark(phase.guess, phase.marks) if phase.checking and phase.guess else None


def _with_key(phase: Marking, key: int) -> Marking:
    black, white = phase.marks
    if black + white == phase.game.level.pegs:
        raise Refused(Notice.TOO_MANY_KEYS)
    marks = Keys(black + 1, white) if key == BLACK_KEY else Keys(black, white + 1)
    return replace(phase, marks=marks, holes=None)


def _edited_keys(keys: Draft, level: Level, action: Action) -> Draft:
    """Edits the keys as a row of pegs. A key that is placed first replaces any earlier answer."""
    match action.verb:
        case Verb.PLACE_KEY:
            return (keys if keys.edited else Draft.blank(level.pegs)).place(action.number)
        case Verb.STEP_KEY:
            return keys.step(_KEY_RING, action.number)
        case Verb.STEP_HOLE_KEY:
            return keys.select(require_hole(level, action.number)).step(_KEY_RING, 1)
    return move_in(keys, action)


def _reopened(game: ReverseGame) -> Marking:
    if not game.rows:
        raise Refused(Notice.NOTHING_TO_REOPEN)
    return Marking(replace(game, rows=game.rows[:-1]), game.rows[-1].guess, game.rows[-1].keys)
