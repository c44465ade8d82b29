"""How games begin, are parked and end. What differs between modes is asked of their rules."""

from dataclasses import replace
from datetime import date

from pegboard.engine import Game, Match
from pegboard.play.choices import Choices, MenuItem, PlayConfig, Player
from pegboard.play.effects import Parked, Snapshot
from pegboard.play.events import NewGame
from pegboard.play.game_info import AnyGame, Finished, GameInfo, Origin
from pegboard.play.modes import Opening, is_owned, rules_of
from pegboard.play.phases import AwaitingCode, Ended, Guessing, Hiding, draft_in, game_in
from pegboard.play.standings import Standings
from pegboard.play.state import Requested, State

IGNORE_OK_AFTER_END_MS = 1500
# Long enough for the panel to have announced the winner.
IGNORE_OK_AFTER_MATCH_MS = 2100

_AS_CHOSEN = NewGame()


def power_on(
    config: PlayConfig, stored: Snapshot | None, standings: Standings, today: date, now_ms: int
) -> State:
    """Resumes what was stored. Changed settings show at once, unless play has begun."""
    defaults = config.defaults
    kept = stored or Snapshot(defaults, GameInfo(defaults.mode, defaults.level), AwaitingCode())
    state = State(
        config,
        today,
        standings,
        kept.choices,
        kept.info,
        kept.phase,
        kept.match,
        kept.playing_ms,
        kept.parked,
        active_at_ms=now_ms,
        requested=Requested(saved=stored),
    )
    if not (stored and _can_play(config, state.info)):
        state = park(state)
    elif has_begun(kept) or not waiting(state, state.choices.player):
        return follow_choices(state)
    return _next_game(state)


def begin(state: State, asked: NewGame = _AS_CHOSEN) -> State:
    """Starts a game in the chosen mode. One that was under way goes into the history.

    If just such a game is parked, that is resumed, so that nobody has two goes at one daily.
    """
    for game in left_behind(state.snapshot):
        requested = state.requested._replace(abandoned=(*state.requested.abandoned, game))
        state = state._replace(requested=requested, standings=state.standings.add(game))
    opening = rules_of(state.choices.mode).opening(state, asked)
    for parked in state.parked if asked.secret is None and asked.number is None else ():
        if _kind_of(parked.info) == _kind_of(opening.info):
            return resume(state, parked)
    return _open(state, opening)


def park(state: State) -> State:
    """Takes a game that is under way off the board. One with no row played is not worth keeping."""
    if not is_mid_game(state.snapshot):
        return state
    return state._replace(parked=games_in_play(state.snapshot), phase=AwaitingCode(), match=None)


def games_in_play(snapshot: Snapshot) -> tuple[Parked, ...]:
    """The game on the board, if it is under way, and then those that are parked."""
    on_board = Parked(snapshot.info, snapshot.phase, snapshot.match, snapshot.playing_ms)
    return (on_board, *snapshot.parked) if is_mid_game(snapshot) else snapshot.parked


def waiting(state: State, player: Player | None) -> Parked | None:
    """The parked game that a player comes back to: a match before any other, then the latest."""
    own = (game for game in state.parked if player in game.info.players)
    playable = (game for game in own if _can_play(state.config, game.info))
    return max(playable, key=lambda game: game.match is not None, default=None)


def resume(state: State, game: Parked) -> State:
    """Puts a parked game back on the board. A match between rounds goes on to the next."""
    parked = tuple(other for other in state.parked if other is not game)
    state = _open(state._replace(parked=parked), Opening(game.info, game.phase, game.match))
    if game.match:
        state = state._replace(choices=seated_for(state, state.choices.player))
    if isinstance(game.phase, Ended):
        return carry_on(state)
    return state._replace(playing_ms=game.playing_ms)


def seated_for(state: State, player: Player | None) -> Choices:
    """The choices of one seat of the match on the board, which call for the same match again."""
    first, second = state.info.players
    choices = state.choices.seat(player).put(Choices.opponent, second if first is player else first)
    stored = {MenuItem.MODE: state.mode, MenuItem.LEVEL: state.level.id}
    return choices.restore(stored, state.config)


def carry_on(state: State) -> State:
    """Starts whatever follows the game on the board."""
    opening = rules_of(state.mode).after_ending(state)
    if opening:
        return _open(state, opening)
    return begin(state) if state.match else _next_game(state)


def follow_choices(state: State) -> State:
    """Replaces an untouched game, if the choices, the settings or the date now call for another."""
    snapshot, info = state.snapshot, state.info
    if is_mid_game(snapshot) or is_owned(state) or info.origin is Origin.NUMBER:
        return state
    fresh = rules_of(state.choices.mode).opening(state, _AS_CHOSEN)
    if (fresh.info, fresh.match) == (info, state.match):
        return state
    if not has_begun(snapshot):
        return _open(state, fresh)
    # A daily with no played row moves to the new date, with its typed pegs.
    old, new = state.phase, fresh.phase
    is_other_day = fresh.info.date not in (None, info.date) and fresh.info.level == info.level
    if is_other_day and isinstance(old, Guessing) and isinstance(new, Guessing):
        return _open(state, fresh._replace(phase=replace(new, draft=old.draft)))
    return state


def end(state: State, game: AnyGame, now_ms: int, puzzle_stars: int | None = None) -> State:
    """Ends the game: scores the match's round, and notes any record."""
    match = _scored(state.match, game)
    standings = state.standings.add(finished(state.info, game, puzzle_stars=puzzle_stars))
    player = state.info.player
    records = standings.of(player).records_over(state.standings.of(player))
    ignore_ms = IGNORE_OK_AFTER_MATCH_MS if match and match.is_over else IGNORE_OK_AFTER_END_MS
    ended = state._replace(match=match, standings=standings, ignore_ok_until_ms=now_ms + ignore_ms)
    if ended.mean and ended.mean.mean_rows is None:
        # The solver failed to give the mean that stars need, so it is asked again.
        ended = ended._replace(mean=None)
    return ended.next_turn(Ended(game, puzzle_stars, now_ms, records))


def given_up(game: AnyGame) -> AnyGame:
    """Ends a game early. In reverse, one whose rows have run out has ended already."""
    return game if game.is_over else game.give_up()


def finished(
    info: GameInfo,
    game: AnyGame,
    playing_ms: int | None = None,
    match: Match | None = None,
    puzzle_stars: int | None = None,
) -> Finished:
    """Makes an ended game's entry for the history."""
    statistic = rules_of(info.mode).statistic(info, game)
    return Finished(info, game, statistic, playing_ms, match, puzzle_stars)


def left_behind(snapshot: Snapshot) -> tuple[Finished, ...]:
    """What the history should keep, if this game were cleared away. That is giving it up."""
    game = game_in(snapshot.phase)
    if game is None or not game.rows or isinstance(snapshot.phase, Ended):
        return ()
    game = given_up(game)
    entry = finished(snapshot.info, game, snapshot.playing_ms, _scored(snapshot.match, game))
    return (replace(entry, left_match=snapshot.match is not None),)


def is_mid_game(snapshot: Snapshot) -> bool:
    """Whether starting afresh would cost a row, a hidden code or a point."""
    if match := snapshot.match:
        return not match.is_over and (bool(match.scores) or not isinstance(snapshot.phase, Hiding))
    return bool(left_behind(snapshot))


def has_begun(snapshot: Snapshot) -> bool:
    """Whether anyone has played or typed anything, if only a game number."""
    draft = draft_in(snapshot.phase)
    is_typed = snapshot.info.origin is Origin.NUMBER or bool(draft and draft.edited)
    return is_typed or isinstance(snapshot.phase, Ended) or is_mid_game(snapshot)


def _next_game(state: State) -> State:
    game = waiting(state, state.choices.player)
    return resume(state, game) if game else begin(state)


def _can_play(config: PlayConfig, info: GameInfo) -> bool:
    return not config.why_not(info.level, info.mode)


def _kind_of(info: GameInfo) -> tuple[object, ...]:
    return info.mode, info.level, info.date, set(info.players)


def _scored(match: Match | None, game: AnyGame) -> Match | None:
    return match.add_round(game) if match and isinstance(game, Game) else None


def _open(state: State, opening: Opening) -> State:
    info = opening.info
    choices = state.choices.with_place(info.puzzle) if info.puzzle else state.choices
    opened = state._replace(choices=choices, info=info, match=opening.match, playing_ms=0)
    return opened.next_turn(opening.phase)
