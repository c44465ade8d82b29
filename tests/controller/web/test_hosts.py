"""Which names and addresses the board answers to. Every request goes to loopback."""

import socket
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from pegboard.config import parse_settings
from pegboard.daemon.listener import listen
from pegboard.daemon.web_thread import WebThread
from pegboard.errors import InputError
from pegboard.web import hosts
from pegboard.web.app import create_base_app
from tests.controller.web.contract import addresses

HOME = [
    "127.0.0.1",
    "192.168.1.20:8080",
    "[::1]",
    "[fd00::2]:8080",
    "[::ffff:10.0.0.1]",
    "localhost",
    "pegboard:8080",
    "pegboard.local",
    "PegBoard.LOCAL.:8080",
    "a.b.lan",
    "pi.home",
    "pi.home.arpa",
    "pi.internal",
    "pi.localdomain",
    "pi.fritz.box",
    "pi.family.example:8080",
]
STRANGERS = [
    "stranger.example",
    "stranger.example.:8080",
    "pi.local.stranger.example",
    "10.0.0.1.example",
    "pi.notlocal",
    "notfritz.box",
    "pi.arpa",
    "family.example",
    "x.pi.family.example",
]

needs_ipv6 = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")


@pytest.fixture(autouse=True)
def full_name(monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda: "Pi.family.example")
    hosts._own_names.cache_clear()
    yield
    hosts._own_names.cache_clear()


def answered(web, names):
    return [name for name in names if web.http.get("/healthz", headers={"Host": name}).is_success]


def test_by_default_only_home_names_are_answered(web):
    assert answered(web, HOME + STRANGERS) == HOME


def test_every_route_refuses_a_strangers_name_and_names_the_setting(web):
    for address in [*addresses(web), "/api/events", "/docs/", "/missing"]:
        reply = web.http.get(address, headers={"Host": "stranger.example"})
        assert reply.status_code == 403, address
        assert "web.allowed_hosts" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("setting", "added"),
    [
        ('allowed_hosts = [" Board.Example. "]', ["board.example:443"]),
        (
            'allowed_hosts = ["*.board.example", "kök.example"]',
            ["a.board.example", "xn--kk-fka.example"],
        ),
        ('host = "Board.example"', ["board.example:443"]),
        ('allowed_hosts = ["*"]', ["board.example:443", "a.board.example", "xn--kk-fka.example"]),
    ],
)
def test_the_settings_add_names(build, serve, setting, added):
    names = ["pi.local", "board.example:443", "a.board.example", "xn--kk-fka.example"]

    assert answered(serve(build(f"[web]\n{setting}")), names) == ["pi.local", *added]


@pytest.mark.parametrize(
    "name", ["https://a.example/", "a.example:80", "a.example, b.example", "a*"]
)
def test_a_name_that_could_never_match_is_refused_with_an_example(name):
    with pytest.raises(InputError, match=r"allowed_hosts.*board\.example\.org"):
        parse_settings(f'web.allowed_hosts = ["{name}"]')


@needs_ipv6
def test_by_default_ipv6_is_refused_and_a_name_falls_back_to_ipv4(monkeypatch):
    listener = listen(None, 0)
    port = listener.getsockname()[1]
    both = [socket.getaddrinfo(ip, port, type=socket.SOCK_STREAM)[0] for ip in ("::1", "127.0.0.1")]

    with WebThread(listener, lambda: create_base_app(1)):
        # A refusal, unlike silence, leaves the client nothing to wait for.
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("::1", port), 60)
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_: both)
        with closing(HTTPConnection("pegboard.local", port, timeout=60)) as http:
            http.request("GET", "/api/languages")
            assert http.getresponse().status == 200


@needs_ipv6
def test_web_host_can_ask_for_both_families():
    listener = listen("::", 0)
    port = listener.getsockname()[1]

    with (
        WebThread(listener, lambda: create_base_app(1)),
        httpx.Client(trust_env=False, timeout=60) as http,
    ):
        for address in ("[::1]", "127.0.0.1"):
            assert http.get(f"http://{address}:{port}/api/languages").is_success
