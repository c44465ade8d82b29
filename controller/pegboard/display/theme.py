"""How each colour looks on the LEDs, which cannot shine brown, black or grey.

The pegs' looks come from a search that held each near its name and pushed the closest pair
apart, at every brightness. The theme tests measure the result; change a look only with them.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from pegboard.display.look import Look
from pegboard.display.scene import Seat
from pegboard.play.choices import Player, ThemeName

TRUE_COLOURS: Mapping[int, str] = dict(
    enumerate(
        (
            *("#e02424", "#ffd60a", "#1d5be0", "#ff8c1a", "#8a3fd1"),
            *("#1fa34a", "#7a4a21", "#17171a", "#9a9ca3", "#ff9ec7"),
        ),
        start=1,
    )
)

EMPTY_HOLE = Look.parse("#282828")
WHITE = Look.parse("#ffffff")
DARK_KEY = Look.parse("#2020b0")
GOLD = Look.parse("#ffd000")
COVER = Look.parse("#6478b4")
MARKER = Look.parse("#9a9a9a")
HIGHLIGHT = Look.parse("#00e0ff")
WARNING = Look.parse("#ff4800")
AIDED = Look.parse("#9040ff")
GOOD = Look.parse("#00e060")
SEATS = (Look.parse("#2878ff"), Look.parse("#ffc400"))


# Compared by identity, as it is in the key of the cached backdrop.
@dataclass(frozen=True, slots=True, eq=False)
class Theme:
    """The looks of pegs and keys. `pegs` starts with the empty hole, so a peg is its index."""

    pegs: tuple[Look, ...]
    black_key: Look
    white_key: Look = WHITE
    # An unlit LED could not be counted, so the darkest black key is a deep blue.
    dark_key: Look = DARK_KEY

    def overridden(self, palette: Mapping[str, Look]) -> "Theme":
        """Takes the palette's looks, by a colour's name or as `black_key` and `white_key`."""
        return Theme(
            (EMPTY_HOLE, *(palette.get(name, self.pegs[name.colour]) for name in Player)),
            palette.get("black_key", self.black_key),
            palette.get("white_key", self.white_key),
            palette.get("black_key", self.dark_key),
        )

    def seat(self, seat: Seat) -> Look:
        return self.pegs[seat.colour] if seat.colour else SEATS[seat.index]


def _pegs(looks: str) -> tuple[Look, ...]:
    return (EMPTY_HOLE, *map(Look.parse, looks.split()))


THEMES: Mapping[ThemeName, Theme] = {
    ThemeName.DEFAULT: Theme(
        _pegs("#ed0009 #ffe900 #0046e1 #fd9100 #be08d0 #00dd21 #8c8200 #00bdc2 #ffffff #fe92a7"),
        black_key=Look.parse("#ff0000"),
    ),
    ThemeName.COLOUR_BLIND: Theme(
        _pegs("#af011b #ffdf06 #2515ac #e67e00 #6e78fd #0f9674 #b0ffbc #08d4fe #fff7ff #f280af"),
        black_key=Look.parse("#ff3c00"),
    ),
}
