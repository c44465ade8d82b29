"""The self-test is written as generators that yield a `Step` and are sent what happened next.

They do no I/O and read no clock, so the same test runs on a bench and on virtual time.
"""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from pegboard.display.look import Look
from pegboard.play.controls import Control, Down, FoundDown, Input
from pegboard.play.sounds import Tone
from pegboard.setup.settings_file import plain
from pegboard.words import normalise

T = TypeVar("T")

Pattern = Mapping[int, Look]
"""The lit LEDs by their place on the strip, with each look's channels in wire order."""


@dataclass(frozen=True, slots=True)
class Step:
    """What to show while waiting. Yielding the same step again does not restart its timeout."""

    prompt: str | None
    pattern: Pattern = field(default_factory=dict)
    timeout_ms: int | None = None
    reads_lines: bool = True
    tones: tuple[Tone, ...] = ()


@dataclass(frozen=True, slots=True)
class Typed:
    line: str


@dataclass(frozen=True, slots=True)
class Key:
    """A press on a keyboard or a pad, by the settings' name for it, whether it has a use or not."""

    name: str


@dataclass(frozen=True, slots=True)
class TimedOut:
    pass


Event = Input | Key | Typed | TimedOut
Dialogue = Generator[Step, Event, T]


@dataclass(slots=True)
class Findings:
    """What the self-test found.

    `changes` holds settings by table and key; None removes one. `faults` need a person.
    """

    faults: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    changes: dict[tuple[str, str], object] = field(default_factory=dict)

    def note_changes(self, table: str, before: object, found: object, keys: Iterable[str]) -> bool:
        """Takes each of these keys in which two sections differ, and gives whether any does."""
        differing = [key for key in keys if getattr(found, key, None) != getattr(before, key, None)]
        self.changes |= {(table, str(key)): plain(getattr(found, key)) for key in differing}
        return bool(differing)


@dataclass(frozen=True, slots=True)
class Prompter:
    """Asks multiple-choice questions. `numbers` maps the slot buttons to answers' numbers."""

    numbers: Mapping[Control, int]
    preface: str = ""

    def choose(
        self,
        question: str,
        pattern: Pattern,
        options: Mapping[str, T],
        tones: tuple[Tone, ...] = (),
    ) -> Dialogue[T]:
        labels = list(options)
        menu = "".join(f"\n  {number}. {label}" for number, label in enumerate(labels, start=1))
        step = Step(self.preface + question + menu, pattern, tones=tones)
        while True:
            event = yield step
            if label := self._chosen(event, labels):
                return options[label]
            if isinstance(event, Typed):
                step = Step(f"Answer with 1 to {len(labels)}. {question}{menu}", pattern)

    def _chosen(self, event: Event, labels: list[str]) -> str | None:
        by_number = {str(number): label for number, label in enumerate(labels, start=1)}
        match event:
            case Down(control):
                return by_number.get(str(self.numbers.get(control)))
            case Typed(line):
                typed = normalise(line).casefold().replace("-", " ").rstrip(".")
                begun = [label for label in labels if label.startswith(typed)]
                return by_number.get(typed) or (begun[0] if typed and len(begun) == 1 else None)
        return None


def opened() -> Dialogue[FoundDown]:
    """Waits for the first word from buttons that have just been opened."""
    step = Step(None, reads_lines=False)
    while not isinstance(heard := (yield step), FoundDown):
        pass
    return heard


def confirmed(
    attempt: Callable[[bool], Dialogue[T]], is_expected: Callable[[T], bool]
) -> Dialogue[T]:
    """Repeats an attempt until its result is expected, or is the same twice in a row."""
    last = yield from attempt(False)
    while not is_expected(last):
        before, last = last, (yield from attempt(True))
        if last == before:
            break
    return last
