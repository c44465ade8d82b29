"""The [buttons] table of each scheme, and the moves that make a row with it."""

from pegboard.play.controls import Scheme

SCHEMES = {scheme: f'[buttons]\nscheme = "{scheme}"\n' for scheme in Scheme}


def moves_for(scheme, row):
    """The controls that fill an empty row, where `turn` is one click of the knob."""
    for hole, colour in enumerate(map(int, row), 1):
        yield from {
            Scheme.FULL: [f"colour{colour}"],
            Scheme.COLOURS: [f"colour{colour}"],
            Scheme.CYCLE: [f"slot{hole}"] * colour,
            Scheme.KNOB: [*["turn"] * colour, "ok"],
            Scheme.ARROWS: [*["up"] * colour, "right"],
        }[scheme]
