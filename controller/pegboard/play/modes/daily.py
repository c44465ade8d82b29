"""Daily: one code for each level and date, the same on every board."""

from dataclasses import replace

from pegboard.engine import daily_code
from pegboard.play.choices import Mode
from pegboard.play.events import NewGame
from pegboard.play.game_info import AnyGame, GameInfo, Origin, Statistic
from pegboard.play.modes import ModeRules, Opening, breakers_statistic, is_owned, rules_of
from pegboard.play.phases import Guessing
from pegboard.play.state import State


class Daily(ModeRules):
    allows_hints = True
    secret_refusal = "a daily game has the day's own code"

    def opening(self, state: State, asked: NewGame) -> Opening:
        """Gives the day's code. Whoever has had it plays solo, unless they ask for it by name."""
        level, today = state.choices.level, state.today
        has_had_it = state.standings.of(state.choices.player).has_had_daily(level.id, today)
        origin = Origin.REPEATED_DAILY if has_had_it else Origin.DAILY
        info = replace(self.new_info(state, Mode.DAILY, origin), date=today)
        is_asked_for = asked.mode is Mode.DAILY or (info == state.info and not is_owned(state))
        if has_had_it and not is_asked_for:
            return rules_of(Mode.SOLO).opening(state, asked)
        return Opening(info, Guessing.start(level, daily_code(level, today)))

    def statistic(self, info: GameInfo, game: AnyGame) -> Statistic | None:
        return breakers_statistic(info, game) if info.origin is Origin.DAILY else None

    def for_new_player(self, state: State) -> None:
        """Starts afresh, as the daily counts for one player and not for another."""
        return


RULES = Daily()
