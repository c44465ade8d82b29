"""Taking turns: choosing a player parks the game on the board, and brings back that player's own.

Each player also has a level, a mode, a coach and an opponent of their own, which `Choices` keeps.
"""

from pegboard.engine import IllegalMove, Reason
from pegboard.play import lifecycle
from pegboard.play.choices import GUEST, Choices, Mode, Player
from pegboard.play.events import NewGame
from pegboard.play.modes import rules_of
from pegboard.play.phases import Ended, draft_in
from pegboard.play.state import State


def begin_as_asked(state: State, asked: NewGame) -> State:
    """Makes the choices that a request implies, and starts its game."""
    if asked.player:
        state = choose_player(state, None if asked.player == GUEST else asked.player)
    if asked.opponent:
        state = choose_opponent(state, None if asked.opponent == GUEST else asked.opponent)
    names_only_players = asked == NewGame(player=asked.player, opponent=asked.opponent)
    if names_only_players and (asked.player or asked.opponent):
        return state
    choices = state.choices
    if state.match and asked.mode not in (None, state.mode):
        # The match's level may have been the other player's.
        choices = choices.for_player(choices.player, state.config, inherits_mode=True)
    return lifecycle.begin(state._replace(choices=_implied(asked, choices)), asked)


def check_request(asked: NewGame, state: State) -> None:
    """Raises `IllegalMove` if a given code or number does not suit the game that would begin."""
    mode = begin_as_asked(state, asked).choices.mode
    if asked.secret is not None and (refusal := rules_of(mode).secret_refusal):
        raise IllegalMove(Reason.NOT_A_CODE, refusal)


def is_seating(state: State) -> bool:
    """Whether the board has a match in which no code has been hidden, so its seats can change."""
    return state.is_hiding and not lifecycle.is_mid_game(state.snapshot)


def choose_player(state: State, player: Player | None) -> State:
    """Gives the board to a player."""
    is_mid_game, waiting = lifecycle.is_mid_game(state.snapshot), lifecycle.waiting(state, player)
    if is_mid_game and player in state.info.players:
        return _keep_game(state, player)
    if is_seating(state) and not (waiting and waiting.match):
        return _reseated(state, state.choices.seat(player))
    choices = _choices_of(state, player, inherits_mode=not (is_mid_game and state.match))
    if choices == state.choices and not (waiting or is_mid_game):
        return state
    changed = lifecycle.park(state._replace(choices=choices))
    if waiting:
        return lifecycle.resume(changed, waiting)
    is_as_chosen = (choices.mode, choices.level) == (state.choices.mode, state.choices.level)
    if is_as_chosen and not (is_mid_game or isinstance(state.phase, Ended)):
        return _reseated(state, choices)
    return lifecycle.begin(changed)


def choose_opponent(state: State, opponent: Player | None) -> State:
    """Chooses the second player, of this match if no code has been hidden, or else of the next."""
    choices = state.choices.choose(Choices.opponent, opponent)
    return _reseated(state, choices) if is_seating(state) else state._replace(choices=choices)


def _keep_game(state: State, player: Player | None) -> State:
    """Chooses a player who is in the game on the board. It goes on as it was."""
    if state.match:
        return state._replace(choices=lifecycle.seated_for(state, player))
    is_chosen = player is state.choices.player
    return state if is_chosen else state._replace(choices=_choices_of(state, player, True))


def _reseated(state: State, choices: Choices) -> State:
    """Hands over a game with no row played, where its mode allows.

    Its typed pegs stay, unless they are a hint, or a code that belongs to another colour.
    """
    old, draft = state.info, draft_in(state.phase)
    state = state._replace(choices=choices)
    info = rules_of(state.mode).for_new_player(state)
    if info is None or (draft and draft.hinted) or old.codemaker not in (None, info.codemaker):
        return lifecycle.begin(state)
    return lifecycle.follow_choices(state._replace(info=info))


def _choices_of(state: State, player: Player | None, inherits_mode: bool) -> Choices:
    """The player's own choices. The daily is passed round, so a visitor gets it next."""
    before = state.choices
    choices = before.for_player(player, state.config, inherits_mode)
    is_visitor = player is None and before.player is not None
    return (
        choices.choose(Choices.mode, Mode.DAILY)
        if is_visitor and before.mode is Mode.DAILY
        else choices
    )


def _implied(asked: NewGame, choices: Choices) -> Choices:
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
