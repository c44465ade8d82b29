"""A person at a board, for each scheme. Written from the manual, and not from the game's table."""

from pegboard.engine import EMPTY, Code, EmptyHoles
from pegboard.play.choices import MenuItem
from pegboard.play.menu import items
from pegboard.play.phases import row_in

BLACK, WHITE, NONE = 1, 2, 3


def hands_for(board):
    kinds = {"full": Full, "cycle": Cycle, "knob": Knob, "colours": Colours, "arrows": Arrows}
    return kinds[board.board.state.config.keypad.scheme](board)


def way_round(ring, start, goal):
    """The fewest steps from one member of a ring to another. From outside, either end is one."""
    place = ring.index(goal)
    if start in ring:
        forwards = (place - ring.index(start)) % len(ring)
        return min(forwards, forwards - len(ring), key=abs)
    return min(place + 1, place - len(ring), key=abs)


class Hands:
    """What the schemes with few buttons share. `presses` counts a knob's clicks too."""

    ok = menu_key = "ok"
    item_keys = value_keys = ()

    def __init__(self, board):
        self.board, self.presses = board, 0

    @property
    def state(self):
        return self.board.board.state

    def tap(self, *names):
        self.presses += len(names)
        self.board.tap(*names)

    def hold(self, name):
        self.presses += 1
        self.board.hold(name)

    def step(self, keys, steps):
        self.tap(*[keys[steps > 0]] * abs(steps))

    def play(self, *rows):
        for row in rows:
            self.type(row)
            self.send()

    def type(self, row):
        level, is_guess = self.state.level, self.board.status.phase == "guessing"
        may_be_empty = is_guess and level.empty_holes is EmptyHoles.IGNORED
        self.make(Code.parse(row), range(level.colours + 1) if may_be_empty else level.symbols)

    def give_keys(self, black, white):
        keys = [BLACK] * black + [WHITE] * white
        self.make_keys(keys + [EMPTY] * (self.state.level.pegs - len(keys)))
        self.send()
        self.confirm()

    def make_keys(self, keys):
        self.make(keys, range(3))

    def send(self):
        self.tap(self.ok)

    def next_game(self):
        self.board.wait(2100)
        self.tap(self.ok)

    def toggle_menu(self):
        self.hold(self.menu_key)

    def go_to(self, item):
        if not self.state.menu:
            self.toggle_menu()
        self.step(self.item_keys, way_round(items(self.state), self.state.menu.item, item))

    def use(self, item):
        """Starts an item that has no values, such as Hint, and says Yes if it asks."""
        self.go_to(MenuItem(item))
        self.tap(self.ok)
        self.confirm()

    def choose(self, item, value):
        self.go_to(MenuItem(item))
        self.enter_item()
        self.show(value)
        self.tap(self.ok)
        self.confirm()

    def enter_item(self):
        """Only a knob must enter an item before it can change the value."""

    def show(self, value):
        for _ in range(400):
            if getattr(self.state.menu.value, "id", self.state.menu.value) == value:
                return
            self.step(self.value_keys, 1)
        raise AssertionError(f"the menu does not offer {value}")

    def become(self, player, opponent=None):
        self.choose("player", player)
        if self.state.menu and opponent:
            self.choose("opponent", opponent)
        elif self.state.menu:
            self.toggle_menu()

    def confirm(self):
        if self.state.question:
            self.step(self.value_keys, 1)
            self.tap(self.ok)

    def peg_in(self, hole):
        row = row_in(self.state.phase)
        return row.pegs[hole] if row else EMPTY

    @property
    def selected(self):
        row = row_in(self.state.phase)
        return row.slot if row else 0


class Cycle(Hands):
    item_keys, value_keys = ("slot1", "slot2"), ("slot3", "slot4")

    def make(self, pegs, ring):
        for hole, peg in enumerate(pegs):
            for _ in ring:
                if self.peg_in(hole) != peg:
                    self.tap(f"slot{hole + 1}")


class Arrows(Hands):
    item_keys, value_keys = ("left", "right"), ("down", "up")

    def make(self, pegs, ring):
        for hole, peg in enumerate(pegs):
            if self.peg_in(hole) != peg:
                self.step(self.item_keys, way_round(range(len(pegs)), self.selected, hole))
                self.step(self.value_keys, way_round(ring, self.peg_in(hole), peg))


class Knob(Hands):
    def step(self, keys, steps):
        self.presses += abs(steps)
        if steps:
            self.board.turn(steps)

    def make(self, pegs, ring):
        row = row_in(self.state.phase)
        if row and (row.slot or row.at_end):
            self.tap(*["ok"] * (0 if row.at_end else len(pegs) - row.slot))
            self.step((), 1)
        for hole, peg in enumerate(pegs):
            if self.peg_in(hole) != peg:
                self.step((), way_round(ring, self.peg_in(hole), peg))
            self.tap("ok")

    def enter_item(self):
        self.tap("ok")


class Colours(Hands):
    """Six colour buttons, and nothing else."""

    ok, menu_key = "colour6", "colour1"
    item_keys, value_keys = ("colour1", "colour2"), ("colour3", "colour4")

    def make(self, pegs, ring):
        for _ in pegs:
            if any(self.peg_in(hole) for hole in range(len(pegs))):
                self.hold("colour2")
        self.tap(*[f"colour{peg}" for peg in pegs])

    def make_keys(self, keys):
        self.make([key or NONE for key in keys], ())

    def send(self):
        self.board.wait(1500)


class Full(Hands):
    item_keys, value_keys = ("slot1", "slot2"), ("hint", "copy")

    def make(self, pegs, ring):
        for hole, peg in enumerate(pegs):
            if self.peg_in(hole) != peg:
                if self.selected != hole:
                    self.tap(f"slot{hole + 1}")
                self.tap(f"colour{peg}")

    def make_keys(self, keys):
        self.tap(*[f"slot{key}" for key in keys if key])

    def toggle_menu(self):
        self.tap("menu")

    def use(self, item):
        if item == "hint":
            self.hold("hint")
        else:
            super().use(item)

    def confirm(self):
        if self.state.refused and self.state.refused.notice.asks_for_hold:
            self.hold("ok")
