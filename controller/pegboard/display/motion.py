"""The rhythms of every animation. None flashes more than three times a second."""

from pegboard.display.look import DARK, Glow, Look, blend, dim

FRAME_MS = 60
# Enough for a pulse. Each frame wakes the processor, and a board waits for most of its life.
SLOW_FRAME_MS = 200
PULSE_MS = 1200
# A stroke and a gap are two columns, so faster text would flash an LED more than three times.
SCROLL_MS = 3 * FRAME_MS
REFUSAL_MS = 1500
_BLINK_MS, _BLINK_ON_MS = 600, 360


def frame_time(age_ms: int, frame_ms: int = FRAME_MS) -> int:
    """Rounds down to whole frames, so that equal pictures are known to be equal."""
    return age_ms - age_ms % frame_ms


def pulse(look: Look, age_ms: int, low: float = 0.25) -> Glow:
    """Fades down and up. It starts at its peak, so that a press shows at once."""
    height = abs(frame_time(age_ms, SLOW_FRAME_MS) % PULSE_MS * 2 / PULSE_MS - 1)
    return Glow(dim(look, low + (1 - low) * height), look)


def wink(look: Look, age_ms: int) -> Glow:
    """Steady, but for a short dip."""
    is_dipped = age_ms % PULSE_MS >= PULSE_MS - 4 * FRAME_MS
    return Glow(dim(look, 0.12) if is_dipped else look, look)


def is_blink_on(age_ms: int) -> bool:
    return age_ms % _BLINK_MS < _BLINK_ON_MS


def blink(on: Look, off: Look, age_ms: int) -> Glow:
    return Glow(on if is_blink_on(age_ms) else off, _either(on, off))


def alternate(look: Look, age_ms: int, turn: int) -> Glow:
    """Lit for one half of each pulse: the first for turn 0, and the second for turn 1."""
    return Glow(look if age_ms * 2 // PULSE_MS % 2 == turn else DARK, look)


def sparkle(look: Look, flash: Look, age_ms: int) -> Glow:
    """Steady, but for a flash of another look."""
    return Glow(
        flash if age_ms % PULSE_MS >= PULSE_MS - 6 * FRAME_MS else look, _either(look, flash)
    )


def fade(look: Look, to: Look, share: float) -> Glow:
    return Glow(blend(look, to, round(share, 2)), _either(look, to))


def _either(one: Look, other: Look) -> Look:
    return Look(*map(max, one, other))
