"""Prometheus metrics. This is imported at the first scrape, since most boards never get one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from pegboard import __version__
from pegboard.faults import FaultCode
from pegboard.history.summary import LevelTallies
from pegboard.view.health import Health, Vitals
from pegboard.view.status import Status
from pegboard.web.source import Source


def exposition(source: Source, viewers: int, tallies: Sequence[LevelTallies]) -> bytes:
    return generate_latest(_BoardCollector(source, viewers, tallies))


@dataclass(eq=False)
class _BoardCollector(Collector):
    source: Source
    viewers: int
    tallies: Sequence[LevelTallies]

    def collect(self) -> Iterator[Metric]:
        status = self.source.status.value
        yield from ProcessCollector(registry=None).collect()
        yield InfoMetricFamily("pegboard_board", "The board's name.", {"name": self.source.name})
        yield _gauge("uptime_seconds", "Time since the start.", self.source.uptime_seconds())
        yield _gauge("viewers", "Open event streams.", self.viewers)
        yield from _health(status.health)
        yield from _vitals(self.source.vitals())
        yield from _game(status)
        yield from _history(self.tallies)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"pegboard_{name}", meaning, value)


def _health(health: Health) -> Iterator[Metric]:
    yield _gauge("healthy", "1 while the board has no fault.", health.ok)
    faults = GaugeMetricFamily("pegboard_faults", "Faults that stand, by kind.", labels=["kind"])
    for word in FaultCode:
        faults.add_metric([word], sum(fault.word is word for fault in health.faults))
    yield faults


def _vitals(vitals: Vitals) -> Iterator[Metric]:
    build = {"version": __version__, "driver": vitals.driver}
    yield InfoMetricFamily("pegboard_build", "The release and its LED driver.", build)
    yield _gauge("led_current_amperes", "The LEDs' estimated draw.", vitals.milliamps / 1000)
    yield _gauge("led_current_limit_amperes", "The limit on it.", vitals.max_milliamps / 1000)
    for name, total in sorted(vitals.counters.items()):
        meaning = f"{name.replace('_', ' ').capitalize()}, but for those while a code was hidden."
        yield CounterMetricFamily(f"pegboard_{name}", meaning, total)


def _game(status: Status) -> Iterator[Metric]:
    game = {"level": status.level.id, "mode": status.mode.value, "phase": status.phase.value}
    yield InfoMetricFamily("pegboard_game", "The game on the board.", game)
    yield _gauge("rows_played", "Rows played in this game.", len(status.rows))
    if status.remaining is not None:
        yield _gauge("codes_remaining", "Codes still possible.", status.remaining)
    points = GaugeMetricFamily("pegboard_match_points", "The score.", labels=["player", "name"])
    for number, player in enumerate(status.match.players if status.match else (), 1):
        points.add_metric([str(number), player.name], player.points)
    yield points


def _history(tallies: Sequence[LevelTallies]) -> Iterator[Metric]:
    for figure in ("played", "won"):
        games = CounterMetricFamily(
            f"pegboard_games_{figure}", f"Games {figure}.", labels=["level", "kind"]
        )
        for labels, total in _totals(tallies, figure).items():
            games.add_metric(labels, total)
        yield games


def _totals(tallies: Sequence[LevelTallies], figure: str) -> Counter[tuple[str, str]]:
    """Sums by level id and kind, since an edited level has several tallies under one id."""
    totals: Counter[tuple[str, str]] = Counter()
    for found in tallies:
        for kind in ("unaided", "hinted", "reverse"):
            totals[found.level.id, kind] += getattr(getattr(found, kind), figure)
    return totals
