"""The pages behind real nginx at /board/, set up with the manual's own lines."""

import os
import re
import socket
import subprocess
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from pegboard.web import plain
from tests.browser.looks import expect_live, plain_board
from tests.browser.player import Player
from tests.support.programs import require

MANUAL = Path(__file__).parents[2] / "docs" / "pages.md"
BARE = "location /board/ { proxy_pass http://127.0.0.1:8080/; }"
CONFIG = """
daemon off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    server { listen 127.0.0.1:%d; location / { return 404; } %s }
}
"""


def manuals_lines():
    return re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.fixture
def behind_nginx(cleanup, tmp_path_factory):
    """Puts nginx in front of a server, and gives the address of the pages there."""

    def start(web, lines):
        program, folder = require("nginx"), tmp_path_factory.mktemp("nginx")
        # nginx inherits a socket that is already listening, so there is no race for a port.
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setblocking(False)
            port, location = listener.getsockname()[1], lines.replace(":8080", f":{web.port}")
            (folder / "nginx.conf").write_text(CONFIG % (port, location))
            nginx = subprocess.Popen(
                [program, "-p", folder, "-c", "nginx.conf"],
                env=os.environ | {"NGINX": f"{listener.fileno()};"},
                pass_fds=[listener.fileno()],
            )
        cleanup.callback(nginx.wait)
        cleanup.callback(nginx.terminate)
        return f"http://127.0.0.1:{port}/board"

    return start


@pytest.fixture
def visit_within(visit):
    """As `visit`, but the test also fails on any reply that is a refusal, or from outside."""
    strays = []

    def note(reply):
        # A review asks whether the simulator is there.
        is_refused = reply.status >= 400 and not reply.url.endswith("/board/sim/build")
        if is_refused or "/board" not in reply.url:
            strays.append((reply.status, reply.url))

    yield lambda url: visit(url, before=lambda page: page.on("response", note))
    assert strays == []


def assert_links_stay_within(page):
    links = page.eval_on_selector_all("a[href]", "(links) => links.map((link) => link.pathname)")
    assert links
    assert [link for link in links if not link.startswith("/board/")] == []


@pytest.mark.parametrize("lines", [manuals_lines(), BARE], ids=["manual", "bare"])
def test_a_game_played_on_the_simulator_is_seen_live(open_bench, behind_nginx, visit_within, lines):
    bench = open_bench()
    bench.start("original", secret="1234")
    url = behind_nginx(bench.web, lines)
    sofa, player = visit_within(url), Player(bench, visit_within(f"{url}/sim"))

    player.play("1354", "1234")

    expect(sofa.locator("h1")).to_have_text("Code broken in 2 rows!")
    assert_links_stay_within(player.page)


def test_every_page_and_link(shown, behind_nginx, visit_within, monkeypatch):
    monkeypatch.setattr(plain, "REFRESH_SECONDS", 3600)
    board, web = shown()
    board.start("original", secret="1234")
    board.play_rows(["1354", "1234"])
    url = behind_nginx(web, manuals_lines())
    page = visit_within(url)
    expect_live(page)

    for address, landmark in {
        "#history": ".games",
        "#history/1": ".findings",
        "#stats": ".histogram",
        "#rules": ".looks",
        "#health": ".meter",
        "docs/": ".entry",
    }.items():
        page.goto(f"{url}/{address}")
        expect(page.locator(landmark).first).to_be_visible()
        assert_links_stay_within(page)
    page.goto(f"{url}/plain/?lang=sv")
    expect(plain_board(page).locator("[lang=sv] .played").first).to_be_visible()
    assert_links_stay_within(plain_board(page))


def test_a_browser_with_no_script_finds_the_plain_board(shown, behind_nginx, visit):
    url = behind_nginx(shown()[1], manuals_lines())

    expect(visit(url, java_script_enabled=False)).to_have_url(f"{url}/plain")


def test_another_machine_does_not_become_local_by_way_of_the_proxy(open_bench, behind_nginx):
    url = behind_nginx(open_bench().web, manuals_lines())
    afar = {"X-Forwarded-For": "192.0.2.7"}

    with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
        assert not http.get("/sim/build").json()["from_afar"]
        assert http.get("/sim/build", headers=afar).json()["from_afar"]
        assert http.head("/sim/events").status_code == 200
        assert http.head("/sim/events", headers=afar).status_code == 403
