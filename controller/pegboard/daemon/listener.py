"""Binds the web port. This comes first at the start, so that a busy port is reported at once."""

import errno
import socket
import sys
from typing import NamedTuple

from pegboard.errors import Failure, InputError

# Hyper-V reserves ports in runs of a hundred, which often adjoin.
_PORTS_TRIED = 1000
_WSAEACCES = 10013
_ALL_IPV4 = "0.0.0.0"


class AddressUnavailable(InputError):
    """The machine does not have the address, or cannot resolve the name, yet."""


class PendingAddress(NamedTuple):
    """An address to bind later, such as when the Wi-Fi has come up."""

    host: str
    port: int


def listen(host: str | None, port: int, *, or_next: bool = False) -> socket.socket:
    """Binds the web port.

    With no host it listens on IPv4 only, since the internet can often reach an IPv6 address. A
    client that tries IPv6 first is refused at once, and falls back. `or_next` skips busy ports,
    and those that Windows has reserved.
    """
    host = host or _ALL_IPV4
    for candidate in range(port, min(port + (_PORTS_TRIED if or_next else 1), 65536)):
        try:
            return _bind(host, candidate)
        except (OSError, UnicodeError) as error:
            if not (or_next and _is_reserved(error)):
                _raise_unless_busy(error, host, candidate)
    raise Failure(f"port {port} is in use. Stop what is using it, or change --port or web.port.")


def listen_or_defer(host: str | None, port: int) -> socket.socket | PendingAddress:
    try:
        return listen(host, port)
    except AddressUnavailable:
        return PendingAddress(host or _ALL_IPV4, port)


def endpoint_of(listener: socket.socket | PendingAddress) -> tuple[str, int]:
    host, port = listener if isinstance(listener, PendingAddress) else listener.getsockname()[:2]
    return host, port


def address_of(listener: socket.socket | PendingAddress) -> str:
    """Returns the URL for a browser on this machine."""
    host, port = endpoint_of(listener)
    host = {_ALL_IPV4: "127.0.0.1", "::": "localhost"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # create_server would hide why a name does not resolve.
    address = socket.getaddrinfo(host, port, family)[0][4]
    return socket.create_server(address, family=family, dualstack_ipv6=host == "::")


def _is_reserved(error: OSError | UnicodeError) -> bool:
    return sys.platform == "win32" and getattr(error, "errno", None) in (errno.EACCES, _WSAEACCES)


def _raise_unless_busy(error: OSError | UnicodeError, host: str, port: int) -> None:
    code = error.errno if isinstance(error, OSError) else None
    if isinstance(error, socket.gaierror | UnicodeError) or code == errno.EADDRNOTAVAIL:
        # A malformed name will never resolve, so it is not worth a retry.
        kind = InputError if isinstance(error, UnicodeError) else AddressUnavailable
        raise kind(f"{host} is no address of this machine. Check --host or web.host.") from None
    if code != errno.EADDRINUSE:
        raise Failure(
            f"port {port} cannot be opened ({error}). Change --port or web.port."
        ) from None
