"""Someone who does anything at all to a board, and now and then plays properly."""

from datetime import UTC, datetime, time, timedelta

from pegboard.engine import Code
from pegboard.play.choices import MenuItem, Player
from pegboard.play.lifecycle import has_begun, waiting
from pegboard.play.menu import items
from pegboard.puzzles import ladder
from pegboard.view.history import GameView
from tests.support.hands import hands_for

FAVOURITES = ["ok", "slot1", "slot2", "colour1", "colour2", "colour3", "up"]


class Quickly:
    """The board as a practised player works it, with the referee told of each press."""

    def __init__(self, player):
        self._player = player

    def __getattr__(self, name):
        return getattr(self._player.board, name)

    def tap(self, *names):
        for name in names:
            self._player.press(name, then_ms=400 if name == self._player.hands.ok else 25)
            self._player.referee.check_at_rest()

    def hold(self, name):
        self._player.press(name, down_ms=1000)


class RandomPlayer:
    def __init__(self, board, referee, random):
        self.board, self.referee, self.random = board, referee, random
        self.hands = hands_for(Quickly(self))
        self.keypad = board.board.state.config.keypad
        self.buttons = [str(control) for control in self.keypad.buttons]
        self.favourites = self.buttons + [name for name in FAVOURITES if name in self.buttons] * 3
        self.down = set()
        self.is_disk_slow = False
        self.on_pico = board.settings.leds.driver == "serial"
        weights = {
            self.tap: 40,
            self.edge: 14,
            self.wait: 10,
            self.play_a_row: 8,
            self.hold: 5,
            self.chord: 3,
            self.turn: 3 if len(self.buttons) > 1 else 30,
            self.let_go: 5,
            self.leave_the_menu: 5,
            self.choose_a_game: 0.7,
            self.return_to_the_first_mode: 0.7,
            self.answer_rightly: 1,
            self.change_player: 1.5,
            self.type_a_number: 0.2,
            self.switch_the_coach: 0.3,
            self.change_the_date: 0.2,
            self.slow_the_disk: 1,
            self.slow_the_solver: 0.5,
            self.restart: 0.3,
            self.upset_the_link: 1,
            self.go_away: 0.02,
        }
        self._actions, self._weights = list(weights), list(weights.values())
        self.today = board.board.state.today
        self.watch()

    @property
    def state(self):
        return self.board.board.state

    def watch(self):
        self.board.rig.wall_clock = lambda: datetime.combine(self.today, time(12), UTC)
        self.referee.watch(self.board)

    def step(self):
        self.random.choices(self._actions, self._weights)[0]()
        self.referee.check_at_rest()

    def move(self, name, down):
        self.referee.ok_touches += down and (name == "ok" or "ok" not in self.buttons)
        (self.down.add if down else self.down.discard)(name)
        was_private, changes = self.state.is_private, self.board.rig.buzzer.changes
        changes.clear()
        (self.board.down if down else self.board.up)(name)
        self.referee.check_sounds(was_private and down, [hertz for _, hertz in changes])

    def press(self, name, down_ms=30, then_ms=25):
        self.move(name, True)
        self.board.wait(down_ms)
        self.move(name, False)
        self.board.wait(then_ms)

    def tap(self):
        self.press(self.random.choice(self.favourites), *self.random.choices([1, 15, 30, 90], k=2))

    def hold(self):
        self.press(self.random.choice(self.favourites), self.random.choice([590, 610, 700, 960]))

    def edge(self):
        name = self.random.choice(self.favourites)
        self.move(name, name not in self.down)

    def chord(self):
        for name in self.random.choices(self.buttons, k=5):
            self.move(name, True)
            self.board.wait(self.random.randrange(4))

    def let_go(self):
        for name in sorted(self.down):
            self.move(name, False)

    def turn(self):
        if self.keypad.has_encoder:
            self.board.rig.switches.turn(self.random.randint(-3, 3))
            self.board.wait(40)

    def wait(self):
        self.board.wait(self.random.choice([1, 10, 100, 250, 400, 1500]))

    def go_away(self):
        self.board.wait(61_000)

    def play_a_row(self, code=None):
        level = self.state.level
        self.leave_the_menu()
        if self.board.status.phase == "marking":
            self.hands.give_keys(*self.random.choices(range(2), k=2))
        else:
            pegs = code or self.random.choices(range(1, level.colours + 1), k=level.pegs)
            self.hands.play(str(Code(peg or 1 for peg in pegs)))

    def leave_the_menu(self):
        """However it was mashed, the board must let a player back to the game."""
        for _ in range(4):
            if not (self.state.menu or self.state.question or self.state.asleep):
                return
            self.let_go()
            self.board.wait(20)
            self.hands.toggle_menu()
        raise AssertionError("the menu cannot be left")

    def open_item(self, item):
        """Returns False if the menu does not have that item now."""
        self.calm_down(2100)
        self.leave_the_menu()
        if item in items(self.state):
            self.hands.go_to(item)
        return self.state.menu is not None

    def choose_a_game(self):
        item = self.random.choice(
            [MenuItem.LEVEL, MenuItem.MODE, MenuItem.MODE, self.random.choice(list(MenuItem))]
        )
        if self.open_item(item):
            self.step_and_apply(self.random.randint(1, 14))

    def step_and_apply(self, steps):
        self.hands.enter_item()
        self.hands.step(self.hands.value_keys, steps)
        self.hands.tap(self.hands.ok)
        self.hands.confirm()

    def return_to_the_first_mode(self):
        self.open_item(MenuItem.MODE)
        self.hands.choose("mode", self.board.settings.game.mode)

    def answer_rightly(self):
        """Cheats, so that large levels and puzzles are won too. In reverse, tells any code."""
        if self.board.status.phase == "marking":
            self.open_item(MenuItem.GIVE_UP)
            self.hands.use("give_up")
        state = self.state
        game = getattr(state.phase, "game", None)
        code = ladder()[state.info.puzzle - 1].answer if state.info.puzzle else game and game.secret
        self.play_a_row(code or state.level.draw_code(self.random))

    def change_player(self):
        self.open_item(MenuItem.PLAYER)
        self.hands.become(self.random.choice([None, *list(Player)[:3]]))

    def type_a_number(self):
        self.open_item(MenuItem.NUMBER)
        self.step_and_apply(self.random.randint(1, 4))

    def switch_the_coach(self):
        self.open_item(MenuItem.COACH)
        self.step_and_apply(1)

    def change_the_date(self):
        self.today += timedelta(days=self.random.choice([1, 1, 1, -1, 365, -365]))

    def slow_the_disk(self):
        self.is_disk_slow = not self.is_disk_slow
        (self.board.disk.hold if self.is_disk_slow else self.board.disk.release)()

    def slow_the_solver(self):
        self.board.solver.hold()
        for _ in range(4):
            self.tap()
        self.board.solver.release()

    def upset_the_link(self):
        """Afterwards no button may be left stuck, and the right picture must be back."""
        rig = self.board.rig
        if not self.on_pico:
            rig.strip_conditions.show_fails = True
        elif self.random.random() < 0.5:
            rig.pico.unplug()
        else:
            rig.pico.cable.noise_down = rig.pico.cable.noise_up = self.garble
        for _ in range(4):
            self.tap()
        rig.strip_conditions.show_fails = False
        if self.on_pico:
            rig.pico.cable.noise_down = rig.pico.cable.noise_up = bytes
            if rig.pico.cable.device is None:
                rig.pico.plug_in()
        self.calm_down(4000)
        assert self.state.buttons.down == ()
        if not self.state.is_private:
            # An animation's frame may be on its way to the Pico just now.
            self.board.wait(0 if self.shows_latest_frame() else 2)
            assert self.shows_latest_frame()

    def shows_latest_frame(self):
        return self.board.leds == self.board.board.publisher.leds()

    def garble(self, data):
        return bytes(
            self.random.randrange(6, 256) if self.random.random() < 0.02 else b for b in data
        )

    def calm_down(self, milliseconds):
        self.let_go()
        self.is_disk_slow = False
        self.board.disk.release()
        self.board.wait(milliseconds)

    def restart(self):
        """With a sound disk, nothing is lost: after a pulled plug, nothing older than 2 s."""
        pulls_plug = self.random.random() < 0.5
        self.calm_down(2000 if pulls_plug else 400)
        # A start gives a player their parked game, in place of one that nobody has touched.
        may_resume = waiting(self.state, self.state.choices.player)
        if may_resume and not has_begun(self.state.snapshot):
            return
        before = self.lasting()
        self.board.options["today"] = self.today
        (self.board.pull_plug if pulls_plug else self.board.restart)()
        self.watch()
        self.board.wait(100)
        assert self.lasting() == before
        self.check_history()

    def lasting(self):
        state = self.state
        return state.info, state.phase, state.match, state.choices, state.standings, state.parked

    def check_history(self):
        """Games that were cleared away unfinished lie between those that the referee saw end."""
        stored = map(GameView.of, reversed(self.board.database.games(200)))
        history = ((game.level, game.outcome, game.secret, game.rows) for game in stored)
        assert all(ending in history for ending in self.referee.endings)
