"""The referee's rules for players, puzzles, dailies, numbers, stars, the coach and sound."""

from tests.model.referee import ENDED, Referee, all_codes, fits, played

CLICK_HERTZ = 2093


class FamilyReferee(Referee):
    def __init__(self):
        super().__init__()
        self._codes = {}
        self._while_typing = None

    def watch(self, board):
        super().watch(board)
        self._while_typing = None

    def check_at_rest(self):
        super().check_at_rest()
        status, publisher = self._board.status, self._board.board.publisher
        if status.menu_item != "number":
            self._while_typing = None
            return
        public = (status.notice, status.rows, publisher.leds(), publisher.vitals())
        if self._while_typing:
            assert public == self._while_typing, "something public moved while a number was typed"
            self.counts["typed in private"] += 1
        self._while_typing = public

    def check_sounds(self, was_private, sounded):
        """`sounded` holds the pitches that began with one press."""
        if was_private and sounded:
            assert set(sounded) <= {0, CLICK_HERTZ}, "a sound told one press from another"
            self.counts["private sounds"] += 1

    def _hear(self):
        before = self._before.status
        super()._hear()
        now, secret = self._before.status, self._before.secret
        if now.menu_item != "number":
            self._while_typing = None
        assert (now.puzzle is not None) == (now.mode == "puzzle") == bool(now.given_rows)
        assert (now.date is not None) == (now.mode == "daily")
        if played(before) and played(now) and now.parked == before.parked:
            assert (now.player, now.date, now.mode) == (before.player, before.date, before.mode)
        if now.puzzle and (now.puzzle, now.phase) != (before.puzzle, before.phase):
            self._check_puzzle(now)
        if now.date:
            self._check_one_code((now.level.id, now.date), secret)
        self._check_rewards(now)
        self._check_marks(now)

    def _check_puzzle(self, status):
        given = status.rows[: status.given_rows]
        assert len(status.rows) - len(given) == (status.phase == "won")
        assert status.phase != "lost"
        if status.level.pegs <= 3:
            (answer,) = (c for c in all_codes(status.level) if all(fits(c, row) for row in given))
            assert status.secret in (None, answer)

    def _check_rewards(self, status):
        assert (status.number is not None) == (status.phase in ENDED and status.mode == "solo")
        if status.number:
            self._check_one_code((status.level.id, status.number), status.secret)
            self._check_one_code((status.level.id, status.secret), status.number)
        if status.stars or status.records:
            assert status.phase == "won"
            assert status.mode != "reverse"
        if status.hinted_rows:
            assert (status.stars, status.records) in ((None, ()), (1, ()))

    def _check_marks(self, status):
        """A marked row must be one that the draft, as it stands, does not fit."""
        if not (status.coach and status.marked_rows and status.phase == "guessing"):
            return
        draft = str(self._board.board.state.phase.draft.pegs)
        if "." not in draft:
            misfits = [n for n, row in enumerate(status.rows, 1) if not fits(draft, row)]
            assert list(status.marked_rows) == misfits
            self.counts["coached"] += 1

    def _check_one_code(self, name, code):
        assert self._codes.setdefault(name, code) == code
