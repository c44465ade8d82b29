"""Duel: two players take turns to hide a code and to break the other's."""

from dataclasses import replace

from pegboard.engine import Match
from pegboard.play.actions import Action, Verb
from pegboard.play.choices import Mode
from pegboard.play.draft import Draft
from pegboard.play.editing import edit, require_intent
from pegboard.play.events import NewGame
from pegboard.play.game_info import AnyGame, GameInfo, Origin, Statistic
from pegboard.play.modes import ModeRules, Opening, breakers_statistic
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import Guessing, Hiding
from pegboard.play.state import State


class Duel(ModeRules):
    allows_hints = False

    def opening(self, state: State, asked: NewGame) -> Opening:
        info = _seated(state, self.new_info(state, Mode.DUEL, Origin.HIDDEN))
        level, secret = info.level, asked.secret
        phase = Guessing.start(level, secret) if secret else Hiding(Draft.blank(level.pegs))
        return Opening(info, phase, Match(state.choices.rounds))

    def statistic(self, info: GameInfo, game: AnyGame) -> Statistic:
        return breakers_statistic(info, game)

    def after_ending(self, state: State) -> Opening | None:
        """Swaps the players for the match's next round."""
        if state.match is None or state.match.is_over:
            return None
        info = replace(state.info, player=state.info.codemaker, codemaker=state.info.player)
        return Opening(info, Hiding(Draft.blank(info.level.pegs)), state.match)

    def for_new_player(self, state: State) -> GameInfo:
        return _seated(state, state.info)


RULES = Duel()


def hide(state: State, phase: Hiding, action: Action, now_ms: int) -> State:
    """Takes a codemaker's action, with the other player at the table."""
    match action.verb:
        case Verb.PLAY:
            secret = state.level.check_code(phase.draft.pegs)
            require_intent(state, phase.draft, action)
            return state.next_turn(Guessing.start(state.level, secret))
        case Verb.PEEK:
            return state
        case Verb.HINT:
            raise Refused(Notice.NOT_IN_A_MATCH)
        case Verb.SPOTLIGHT:
            # A slow finger must always place its peg, which is covered too soon to check.
            raise Refused(Notice.NOT_NOW)
    draft, shown_at = edit(phase.draft, state.level, action), dict(phase.placed_at)
    if action.verb not in (Verb.SELECT, Verb.CLEAR) and not draft.at_end:
        shown_at[phase.draft.slot if action.verb is Verb.PLACE else draft.slot] = now_ms
    return state.with_phase(Hiding(draft, tuple(shown_at.items())))


def _seated(state: State, info: GameInfo) -> GameInfo:
    """Seats the chosen players for the first round, in which the opponent breaks."""
    return replace(info, codemaker=state.choices.player, player=state.choices.opponent)
