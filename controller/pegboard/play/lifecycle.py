"""How games begin, change hands and end. What differs between modes is asked of their rules."""

from dataclasses import replace
from datetime import date

from pegboard.engine import Game, IllegalMove, Match, Reason, code_numbered
from pegboard.play.choices import GUEST, Choice, Choices, Mode, PlayConfig, Player
from pegboard.play.effects import Snapshot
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
        active_at_ms=now_ms,
        requested=Requested(saved=stored),
    )
    can_resume = stored and not config.why_not(state.level, state.mode)
    return follow_choices(state) if can_resume else begin(state)


def begin(state: State, asked: NewGame = _AS_CHOSEN) -> State:
    """Starts a game in the chosen mode. One that was under way goes into the history."""
    for game in left_behind(state.snapshot):
        requested = replace(state.requested, abandoned=(*state.requested.abandoned, game))
        state = replace(state, requested=requested, standings=state.standings.add(game))
    return _open(state, rules_of(state.choices.mode).opening(state, asked))


def begin_as_asked(state: State, asked: NewGame) -> State:
    """Makes the choices that a request implies, and starts its game."""
    if asked.player:
        state = change_player(
            state, Choices.player, None if asked.player == GUEST else asked.player
        )
        if asked == NewGame(player=asked.player):
            return state
    return begin(replace(state, choices=_choices_for(asked, state.choices)), asked)


def check_request(asked: NewGame, choices: Choices) -> None:
    """Raises `IllegalMove` if a given code or number does not suit the game that would begin."""
    choices = _choices_for(asked, choices)
    if asked.number is not None:
        code_numbered(choices.level, asked.number)
    if asked.secret is not None:
        if refusal := rules_of(choices.mode).secret_refusal:
            raise IllegalMove(Reason.NOT_A_CODE, refusal)
        choices.level.check_code(asked.secret)


def carry_on(state: State) -> State:
    """Starts whatever follows the game on the board."""
    opening = rules_of(state.mode).after_ending(state)
    return _open(state, opening) if opening else begin(state)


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
        return _open(state, replace(fresh, phase=replace(new, draft=old.draft)))
    return state


def change_player(state: State, seat: Choice[Player | None], player: Player | None) -> State:
    """Chooses the player or the opponent. One colour cannot be both."""
    if seat.of(state.choices) == player:
        return state
    choices = state.choices.choose(seat, player)
    if player and choices.opponent == choices.player:
        choices = choices.choose(Choices.opponent, state.choices.player)
    state = replace(state, choices=choices)
    info = rules_of(state.mode).after_new_player(state)
    return follow_choices(replace(state, info=info)) if info else begin(state)


def end(state: State, game: AnyGame, now_ms: int, puzzle_stars: int | None = None) -> State:
    """Ends the game: scores the match's round, and notes any record."""
    match = _scored(state.match, game)
    standings = state.standings.add(finished(state.info, game, puzzle_stars=puzzle_stars))
    player = state.info.player
    records = standings.of(player).records_over(state.standings.of(player))
    ignore_ms = IGNORE_OK_AFTER_MATCH_MS if match and match.is_over else IGNORE_OK_AFTER_END_MS
    ended = replace(state, match=match, standings=standings, ignore_ok_until_ms=now_ms + ignore_ms)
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


def _scored(match: Match | None, game: AnyGame) -> Match | None:
    return match.add_round(game) if match and isinstance(game, Game) else None


def _open(state: State, opening: Opening) -> State:
    info = opening.info
    choices = state.choices.with_place(info.puzzle) if info.puzzle else state.choices
    opened = replace(state, choices=choices, info=info, match=opening.match, playing_ms=0)
    return opened.next_turn(opening.phase)


def _choices_for(asked: NewGame, choices: Choices) -> Choices:
    mode = asked.mode
    if asked.level:
        choices = choices.choose(Choices.level, asked.level)
    if asked.puzzle:
        mode = Mode.PUZZLE
    elif asked.number is not None:
        mode = Mode.SOLO
    elif asked.level and rules_of(choices.mode).has_own_level:
        mode = mode or Mode.SOLO
    return choices.choose(Choices.mode, mode) if mode else choices
