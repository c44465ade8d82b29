"""Who may use the simulator's routes.

Any site's page can send requests to loopback, and its Origin gives it away. One that has pointed
its own name at this machine has already failed the board's Host check.

A reverse proxy may rewrite Host, and makes every visitor seem local. So Sec-Fetch-Site also counts
as proof of the same origin, and X-Forwarded-For says who is asking.
"""

from ipaddress import IPv6Address, ip_address

from fastapi import HTTPException, Request


async def own_page_only(request: Request) -> None:
    """Refuses other sites' pages. A client that sends no Origin must be on this machine."""
    origin = request.headers.get("origin")
    if origin is None:
        await loopback_only(request)
    elif not _is_same_origin(request, origin):
        raise HTTPException(403, "Only the simulator's own page may do that.")


async def loopback_only(request: Request) -> None:
    if not is_local(request):
        raise HTTPException(403, "That is only for the machine that runs the simulator.")


def is_local(request: Request) -> bool:
    """Whether the client, and every proxy on the way, is on this machine."""
    relayed = ",".join(request.headers.getlist("x-forwarded-for")).replace(",", " ").split()
    return all(map(_is_loopback, [request.client.host if request.client else "", *relayed]))


def _is_same_origin(request: Request, origin: str) -> bool:
    # No script can set Sec-Fetch-Site, but browsers send it only to loopback and over HTTPS.
    if request.headers.get("sec-fetch-site") == "same-origin":
        return True
    return origin.casefold() == f"http://{request.headers.get('host')}".casefold()


def _is_loopback(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return (mapped or address).is_loopback
