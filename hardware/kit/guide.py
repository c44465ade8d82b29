"""The guide's tables of figures, which are rewritten in place between a pair of comments."""

import re

from hardware.kit import parts, power
from hardware.kit.builds import Build, Host

PAGES = ("README.md", "power.md")

_TABLE = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: str) -> str:
    tables = {"power": power.table, "cost": _costs}
    return _TABLE.sub(lambda found: found[1] + _markdown(tables[found[2]]()) + found[3], page)


def _costs() -> list[list[str]]:
    return [
        ["Bill of materials", "Estimate", "Joints on the board", "With the encoder"],
        *map(_cost_row, Host),
    ]


def _cost_row(host: Host) -> list[str]:
    joints = (parts.board_joints(Build(host, encoder=encoder)) for encoder in (False, True))
    euros = f"€{5 * round(parts.estimated_euros(Build(host)) / 5)}"
    return [f"[{host.value}]({parts.FILES[host]})", euros, *map(str, joints)]


def _markdown(rows: list[list[str]]) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *body))
