"""A simple model of what a board may do, whatever is done to it. It shares no rules with it."""

from collections import Counter, deque
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from pegboard.engine import Code
from pegboard.play.phases import Guessing
from pegboard.view.scenes import board_scene
from pegboard.view.status import status_of
from tests.support.rules import holes_by_hand, is_legal_code, is_legal_guess, keys_by_hand

BRUTE_FORCE_UP_TO = 2000
ENDED = ("won", "lost")


@cache
def all_codes(level):
    strings = map("".join, product(".1234567890"[: level.colours + 1], repeat=level.pegs))
    return [code for code in strings if is_legal_code(level, code)]


def fits(code, row):
    if hasattr(row, "holes") and holes_by_hand(code, row.guess) != row.holes:
        return False
    return keys_by_hand(code, row.guess) == (row.black, row.white)


def played(status):
    """The rows that were not given."""
    return status.rows[status.given_rows :]


@dataclass(frozen=True)
class Seen:
    """`secret` is what the board holds, which only the referee may look at."""

    status: object
    secret: str | None


def game_of(seen):
    status = seen.status
    return status.player, status.mode, status.level, status.date, status.rows, seen.secret


class Referee:
    """Hears every public status, and is told when `ok` is touched."""

    def __init__(self):
        self.ok_touches = 0
        self.endings = deque(maxlen=20)
        self.counts = Counter()
        self._before = None
        self._parked = []

    def watch(self, board):
        """Starts afresh after a restart."""
        self._board, feed = board, board.board.publisher.status
        self._before, self._frozen = self._look(), None
        # A hand-wired board's menu can be read only on the status page.
        fields = ("menu", "menu_item", "menu_value", "menu_pegs")
        self._menu_left_out = dict.fromkeys(fields if board.settings.leds.rows else ())
        feed.listeners.append(self._hear)
        board.rig.panel.on_frame = self._check_current

    def check_at_rest(self):
        status, publisher = self._board.status, self._board.board.publisher
        if status.phase == "setting":
            public = (
                replace(status, health=None, revision=0, history_revision=0, **self._menu_left_out),
                publisher.leds(),
                publisher.vitals(),
            )
            key = (status.level, status.match.round, status.match.players)
            if self._frozen and self._frozen[0] == key:
                assert public == self._frozen[1], "something public moved during the hiding"
                self.counts["frozen"] += 1
            self._frozen = (key, public)
        self._check_that_another_code_would_look_the_same()

    def _look(self):
        phase = self._board.board.state.phase
        secret = getattr(getattr(phase, "game", None), "secret", None)
        return Seen(self._board.status, secret and str(secret))

    def _hear(self):
        before, now = self._before, self._look()
        self._before = now
        if before.status.phase != "setting" or now.status.level != before.status.level:
            self._frozen = None
        assert now.status.revision == before.status.revision + 1
        self._check_position(now)
        if now.status.parked != before.status.parked:
            self._check_swap(before, now)
            return
        self._check_move(before.status, now.status)
        if before.status.phase == now.status.phase == "guessing" and played(now.status):
            assert now.secret == before.secret, "the code changed in mid-game"

    def _check_swap(self, before, now):
        """A game that comes back must be just one that left, with the same player and code."""
        if played(before.status) and before.status.phase not in ENDED:
            self._parked.append(game_of(before))
        if played(now.status):
            assert game_of(now) in self._parked, "a game came back changed"
            self._parked.remove(game_of(now))
            self.counts["resumed"] += 1

    def _check_position(self, seen):
        status, level = seen.status, seen.status.level
        assert status.secret == (seen.secret if status.phase in ENDED else None)
        for earlier, row in enumerate(status.rows):
            assert is_legal_guess(level, row.guess, earlier)
            assert hasattr(row, "holes") == (level.keys == "per-hole" and status.mode != "reverse")
        if seen.secret:
            assert is_legal_code(level, seen.secret)
            wrong = [n for n, row in enumerate(status.rows, 1) if not fits(seen.secret, row)]
            assert wrong == (list(status.wrong_rows) if status.mode == "reverse" else [])
        won = bool(status.rows) and status.rows[-1].black == level.pegs
        assert (status.phase == "won") == won
        assert len(status.rows) < level.rows or status.phase in (*ENDED, "revealing")
        assert len(status.rows) <= level.rows
        if status.phase == "setting":
            assert (status.draft, status.slot, status.notice, status.kept) == (None, None, None, ())

    def _check_move(self, before, now):
        if now.given_rows and not played(now):
            assert now.phase == "guessing"
        elif len(now.rows) > len(before.rows):
            assert now.rows[:-1] == before.rows
            assert self.ok_touches > 0, "a row was played without ok"
            self.ok_touches -= 1
            self.counts["rows"] += 1
        elif now.rows and now.mode != "reverse":
            assert now.rows == before.rows
        if now.remaining is not None and (now.remaining, now.rows) != (
            before.remaining,
            before.rows,
        ):
            self._check_count(now)
        if now.phase in ENDED and before.phase not in ENDED:
            self._note_ending(before, now)

    def _check_count(self, status):
        assert status.remaining > 0
        if (status.level.colours + 1) ** status.level.pegs <= 4 * BRUTE_FORCE_UP_TO:
            codes = all_codes(status.level)
            assert status.remaining == sum(all(fits(c, row) for row in status.rows) for c in codes)

    def _note_ending(self, before, now):
        self.counts[now.mode] += 1
        self.endings.append((now.level.id, now.outcome, now.secret, now.rows))
        if now.match:
            earned = len(now.rows) if now.phase == "won" else now.level.rows
            expected = [player.points for player in before.match.players]
            expected[(now.match.round - 1) % 2] += earned
            assert [player.points for player in now.match.players] == expected
            self.counts["matches"] += now.match.over

    def _check_current(self):
        channels = self._board.rig.panel.latched
        milliamps = len(channels) // 3 + sum(channels) * 20 / 255
        assert milliamps <= self._board.settings.leds.max_milliamps

    def _check_that_another_code_would_look_the_same(self):
        state, health = self._board.board.state, self._board.status.health
        if isinstance(state.phase, Guessing):
            game = replace(state.phase.game, secret=Code.blank(state.level.pegs))
            other = state.with_phase(replace(state.phase, game=game))
            assert status_of(other, health) == status_of(state, health)
            assert board_scene(other, 0) == board_scene(state, 0)
