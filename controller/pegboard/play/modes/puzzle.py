"""Puzzle: some rows are given, exactly one code fits them, and the player finds it."""

from collections.abc import Iterator
from dataclasses import replace

from pegboard.engine import Code, Game
from pegboard.play import lifecycle
from pegboard.play.actions import Action, Verb
from pegboard.play.choices import Mode, PlayConfig, Player
from pegboard.play.draft import Draft
from pegboard.play.editing import edit_or_copy
from pegboard.play.events import NewGame
from pegboard.play.game_info import AnyGame, GameInfo, Origin
from pegboard.play.modes import ModeRules, Opening
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import Solving
from pegboard.play.state import State
from pegboard.puzzles import Puzzle, Step, ladder, read_ladder

MOST_STARS, AFTER_A_MISS, AFTER_A_HINT = 3, 2, 1


class Puzzles(ModeRules):
    allows_hints = True
    has_own_level = True
    secret_refusal = "a puzzle has its own answer"

    def opening(self, state: State, asked: NewGame) -> Opening:
        place = asked.puzzle or state.choices.places.get(state.choices.player, 1)
        puzzle = _first_from(place, state.config)
        limit = state.choices.star_limits.get((state.choices.player, puzzle.number), MOST_STARS)
        info = replace(
            self.new_info(state, Mode.PUZZLE, Origin.PUZZLE),
            level=puzzle.level,
            puzzle=puzzle.number,
            given_rows=len(puzzle.rows),
            coached=limit == AFTER_A_HINT,
        )
        blank = Code.blank(puzzle.level.pegs)
        return Opening(info, Solving(puzzle.rows, Draft(blank), blank))

    def statistic(self, info: GameInfo, game: AnyGame) -> None:
        return None

    def after_ending(self, state: State) -> Opening | None:
        """Climbs one rung, unless the settings have since taken the puzzles away."""
        if state.choices.mode is not Mode.PUZZLE:
            return None
        return self.opening(state, NewGame(puzzle=(state.info.puzzle or 0) + 1))

    def for_new_player(self, state: State) -> None:
        """Gives way to the new player's own place on the ladder."""
        return

    def suits(self, config: PlayConfig) -> bool:
        return any(_fits(config, puzzle) for puzzle in read_ladder())


RULES = Puzzles()


def playable_puzzles(config: PlayConfig) -> Iterator[Puzzle]:
    """Those that the build can type, and show whole: the code, the colours and every row."""
    return (puzzle for puzzle in ladder() if _fits(config, puzzle))


def _fits(config: PlayConfig, puzzle: Puzzle) -> bool:
    return not config.why_not(puzzle.level, Mode.PUZZLE)


def solve(state: State, phase: Solving, action: Action, now_ms: int) -> State:
    """Takes an action in a puzzle."""
    if action.verb is Verb.PLAY:
        return _answer(state, phase, now_ms)
    if action.verb is Verb.HINT:
        return _ask_for_step(state, phase)
    draft = edit_or_copy(state, phase.draft, phase.rows, action)
    if draft.pegs != phase.draft.pegs:
        phase = Solving(phase.rows, draft, phase.shown)
    return state._replace(phase=replace(phase, draft=draft), highlight=None)


def take_step(state: State, phase: Solving, step: Step) -> State:
    """Places a hint's peg, with those of earlier hints, and marks the rows that settle it."""
    shown = phase.shown.with_peg(step.hole, step.peg)
    pegs = Code(hinted or typed for hinted, typed in zip(shown, phase.draft.pegs, strict=True))
    hinted = Solving(phase.rows, phase.draft.fill(pegs), shown, step.rows, step.hole)
    state = _limit_stars(state, AFTER_A_HINT)
    return state._replace(phase=hinted, info=replace(state.info, coached=True), highlight=None)


def stars_to_earn(state: State) -> int:
    """What solving this puzzle now would earn. Leaving it and coming back wipes no slate."""
    return state.choices.star_limits.get(_attempt(state), MOST_STARS)


def _first_from(number: int, config: PlayConfig) -> Puzzle:
    """The first playable puzzle from this number on. Past the top, the ladder starts again."""
    return min(playable_puzzles(config), key=lambda puzzle: puzzle.number < number)


def _answer(state: State, phase: Solving, now_ms: int) -> State:
    answer = state.level.check_code(phase.draft.pegs)
    if misfits := [index for index, row in enumerate(phase.rows) if not row.admits(answer)]:
        missed = Solving(phase.rows, phase.draft, phase.shown, marked=(misfits[0],))
        refused = Refused(Notice.WRONG_ANSWER, at_ms=now_ms)
        return _limit_stars(state, AFTER_A_MISS)._replace(
            phase=missed, refused=refused, highlight=None
        )
    game = Game(state.level, answer, rows=phase.rows).play(answer)
    limits = {
        key: limit for key, limit in state.choices.star_limits.items() if key != _attempt(state)
    }
    # The player's place moves on now, as someone else may take a turn before they press `ok`.
    choices = replace(state.choices, star_limits=limits).with_place((state.info.puzzle or 0) + 1)
    return lifecycle.end(state._replace(choices=choices), game, now_ms, stars_to_earn(state))


def _attempt(state: State) -> tuple[Player | None, int]:
    return state.info.player, state.info.puzzle or 0


def _limit_stars(state: State, limit: int) -> State:
    limits = {**state.choices.star_limits, _attempt(state): min(limit, stars_to_earn(state))}
    return state._replace(choices=replace(state.choices, star_limits=limits))


def _ask_for_step(state: State, phase: Solving) -> State:
    if not state.info.hints:
        raise Refused(Notice.HINTS_OFF)
    if all(phase.shown):
        return state.with_phase(replace(phase, draft=phase.draft.fill(phase.shown)))
    return state.with_phase(replace(phase, wants_hint=True))
