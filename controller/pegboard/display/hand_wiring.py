"""Turns the LEDs named for each hole of a hand-wired board into a small picture's map."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pegboard.display.panel_map import GAP

Leds = tuple[int, ...]


def map_of_holes(
    rows: Sequence[tuple[Leds, Leds]], code: Leds | None, entry: Leds | None, count: int
) -> tuple[Leds, ...]:
    """The lines of the `Holes` layout's picture, from each row's pegs and keys.

    Raises `ValueError` unless every hole has an LED of its own, on a chain of `count`.
    """
    holes, named = len(rows[0][0]), dict(_named(rows, code, entry))
    uses = Counter(led for leds in named.values() for led in leds)
    for setting, leds in named.items():
        if len(leds) != holes:
            raise ValueError(
                f"{setting} names {len(leds)} LEDs, but the first row has {holes} pegs. "
                "Name one LED for each peg and for each key"
            )
        for led in leds:
            if led < 0:
                raise ValueError(
                    f"{setting} has {led}, but each peg and key needs an LED. Number them from 0"
                )
            if not 0 <= led < count:
                raise ValueError(
                    f"{setting} names LED {led}, which is not on the chain: that runs from 0 to "
                    f"{count - 1}, as the first LED is 0. Correct the number, or leds.count"
                )
            if uses[led] > 1:
                users = " and ".join([name for name, each in named.items() if led in each][:2])
                raise ValueError(f"LED {led} is named twice, in {users}. Give each hole its own")
    no_keys = (GAP,) * holes
    lines = [(code, no_keys), *reversed(rows), (entry, no_keys)]
    return tuple((*pegs, GAP, *keys) for pegs, keys in lines if pegs)


def _named(
    rows: Sequence[tuple[Leds, Leds]], code: Leds | None, entry: Leds | None
) -> Iterator[tuple[str, Leds]]:
    for number, (pegs, keys) in enumerate(rows, start=1):
        yield f"leds.rows (row {number}'s pegs)", pegs
        yield f"leds.rows (row {number}'s keys)", keys
    if code is not None:
        yield "leds.code", code
    if entry is not None:
        yield "leds.entry", entry
