"""Checks the `Host` header, against DNS rebinding.

A page on the internet can point its own name at the board, and a browser then lets it read the
replies. So the board answers only to names that nobody outside the home network can own.
"""

import asyncio
import re
import socket
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache

_HOME_SUFFIXES = (
    ".local",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".localdomain",
    ".fritz.box",
)
_ADDRESS_OR_BARE_NAME = re.compile(r"[0-9.]+|\[.+]|[^.]*")


async def is_allowed(host_header: str, allowed_hosts: Sequence[str]) -> bool:
    name = re.sub(r":\d*$", "", host_header.lower()).removesuffix(".")
    if _ADDRESS_OR_BARE_NAME.fullmatch(name) or name.endswith(_HOME_SUFFIXES):
        return True
    if any(fnmatchcase(name, pattern) for pattern in allowed_hosts):
        return True
    return name in await asyncio.to_thread(_own_names)


@cache
def _own_names() -> set[str]:
    """Returns this machine's full names. It may wait for DNS, so it is asked last."""
    return {socket.gethostname().lower(), socket.getfqdn().lower()}
