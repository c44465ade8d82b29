"""The storage of a run that keeps nothing."""

from collections.abc import Sequence

from pegboard.history.games import Ending
from pegboard.play.choices import PlayConfig
from pegboard.play.effects import Snapshot
from pegboard.play.standings import Standings


class NoStorage:
    last_id = 0
    damage = ()
    awaits_repair = False

    def load(self, config: PlayConfig) -> None:
        return None

    def standings(self) -> Standings:
        return Standings()

    def save(self, snapshot: Snapshot, endings: Sequence[Ending]) -> None:
        self.last_id += len(endings)

    def maintain(self) -> None:
        return None

    def close(self) -> None:
        return None
