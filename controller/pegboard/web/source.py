"""The data that the web server reads. This loads at the start, so it must not import FastAPI."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from pegboard.engine import Level
from pegboard.history.archive import Archive
from pegboard.threads import Feed
from pegboard.view.build import BuildView
from pegboard.view.gestures import Gestures
from pegboard.view.health import Vitals
from pegboard.view.leds import Leds
from pegboard.view.legend import Legend, legend
from pegboard.view.status import Names, Status


@dataclass(frozen=True, slots=True)
class Source:
    """What the routes read. Every part may be used from any thread."""

    name: str
    status: Feed[Status]
    leds: Callable[[], Leds]
    vitals: Callable[[], Vitals]
    uptime_seconds: Callable[[], float]
    archive: Archive
    levels: tuple[Level, ...]
    max_viewers: int
    allowed_hosts: tuple[str, ...]
    player_names: Names
    seat_names: tuple[str, str]
    gestures: Callable[[], Gestures]
    build: BuildView
    today: Callable[[], date]
    is_simulator: bool = False
    legend: Legend = field(default_factory=legend)
