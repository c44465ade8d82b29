"""Someone who does anything at all to a board, and now and then plays properly."""

from datetime import UTC, datetime, time, timedelta

from pegboard.play.choices import MenuItem, Mode
from pegboard.play.controls import KIT
from pegboard.puzzles import ladder
from pegboard.view.history import GameView

FAVOURITES = [*KIT, *["ok", "slot1", "slot2", "colour1", "colour2", "colour3"] * 3]


class RandomPlayer:
    def __init__(self, board, referee, random):
        self.board, self.referee, self.random = board, referee, random
        self.down = set()
        self.is_disk_slow = False
        self.on_pico = board.settings.leds.driver == "serial"
        weights = {
            self.tap: 40,
            self.edge: 14,
            self.wait: 10,
            self.type_a_row: 8,
            self.hold: 5,
            self.chord: 3,
            self.turn: 3,
            self.let_go: 5,
            self.leave_the_menu: 5,
            self.choose_a_game: 0.7,
            self.return_to_the_first_mode: 0.7,
            self.answer_rightly: 1,
            self.change_player: 0.5,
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

    def watch(self):
        self.board.rig.wall_clock = lambda: datetime.combine(self.today, time(12), UTC)
        self.referee.watch(self.board)

    def step(self):
        self.random.choices(self._actions, self._weights)[0]()
        self.referee.check_at_rest()

    def move(self, name, down):
        self.referee.ok_touches += name == "ok" and down
        (self.down.add if down else self.down.discard)(name)
        was_private, changes = self.board.board.state.is_private, self.board.rig.buzzer.changes
        changes.clear()
        (self.board.down if down else self.board.up)(name)
        self.referee.check_sounds(was_private and down, [hertz for _, hertz in changes])

    def press(self, name, down_ms=30, then_ms=25):
        self.move(name, True)
        self.board.wait(down_ms)
        self.move(name, False)
        self.board.wait(then_ms)

    def tap(self):
        self.press(self.random.choice(FAVOURITES), *self.random.choices([1, 15, 30, 90], k=2))

    def hold(self):
        self.press(self.random.choice(FAVOURITES), self.random.choice([590, 610, 700, 960]))

    def edge(self):
        name = self.random.choice(FAVOURITES)
        self.move(name, name not in self.down)

    def chord(self):
        for name in self.random.sample(list(KIT), 5):
            self.move(name, True)
            self.board.wait(self.random.randrange(4))

    def let_go(self):
        for name in sorted(self.down):
            self.move(name, False)

    def turn(self):
        self.board.rig.switches.turn(self.random.randint(-3, 3))
        self.board.wait(40)

    def wait(self):
        self.board.wait(self.random.choice([1, 10, 100, 250, 400, 1500]))

    def go_away(self):
        self.board.wait(61_000)

    def type_a_row(self):
        level = self.board.status.level
        for hole in range(1, level.pegs + 1):
            self.press(f"slot{hole}")
            self.press(f"colour{self.random.randint(1, level.colours)}")
        self.press("ok")

    def leave_the_menu(self):
        if self.board.board.state.menu:
            self.press("menu")

    def choose_a_game(self):
        item = self.random.choice(
            [MenuItem.LEVEL, MenuItem.MODE, MenuItem.MODE, self.random.choice(list(MenuItem))]
        )
        self.open_item(item)
        for _ in range(self.random.randint(1, 14)):
            self.press("copy")
        self.press("ok", down_ms=700)

    def return_to_the_first_mode(self):
        self.open_item(MenuItem.MODE)
        self.press(f"colour{list(Mode).index(self.board.settings.game.mode) + 1}")
        self.press("ok", down_ms=700)

    def open_item(self, item):
        self.let_go()
        self.leave_the_menu()
        self.press("menu")
        for _ in MenuItem:
            menu = self.board.board.state.menu
            if menu is None or menu.item is item:
                return
            self.press("slot1")

    def answer_rightly(self):
        """Cheats, so that large levels and puzzles are won too. In reverse, tells any code."""
        state = self.board.board.state
        game = getattr(state.phase, "game", None)
        code = ladder()[state.info.puzzle - 1].answer if state.info.puzzle else game and game.secret
        if self.board.status.phase in ("marking", "revealing"):
            self.press("hint", down_ms=700)
            code = state.level.draw_code(self.random)
        for hole, peg in enumerate(code or (), start=1):
            self.press(f"slot{hole}")
            self.press(f"colour{peg or 1}")
        self.press("ok")

    def change_player(self):
        self.open_item(MenuItem.PLAYER)
        self.press(self.random.choice(["slot3", "colour1", "colour2", "colour3"]))

    def type_a_number(self):
        self.open_item(MenuItem.NUMBER)
        for name in self.random.choices(["colour1", "colour10", "colour8", "copy"], k=2):
            self.referee.check_at_rest()
            self.press(name)
        self.referee.check_at_rest()
        self.press("ok", down_ms=700)

    def switch_the_coach(self):
        self.open_item(MenuItem.COACH)
        for name in ("copy", "ok", "menu"):
            self.press(name)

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
        assert self.board.board.state.buttons.down == ()
        if not self.board.board.state.is_private:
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
        before = self.lasting()
        self.board.options["today"] = self.today
        (self.board.pull_plug if pulls_plug else self.board.restart)()
        self.watch()
        self.board.wait(100)
        assert self.lasting() == before
        self.check_history()

    def lasting(self):
        state = self.board.board.state
        return state.info, state.phase, state.match, state.choices, state.standings

    def check_history(self):
        """Games that were cleared away unfinished lie between those that the referee saw end."""
        stored = map(GameView.of, reversed(self.board.database.games(200)))
        history = ((game.level, game.outcome, game.secret, game.rows) for game in stored)
        assert all(ending in history for ending in self.referee.endings)
