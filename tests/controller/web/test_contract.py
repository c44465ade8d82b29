import subprocess
import sys
from contextlib import closing

from pegboard.daemon.daemon import public_app
from pegboard.web.app import subscribers_of
from tests.controller.web.contract import addresses, fuzz, operations
from tests.controller.web.served import Served, source_of
from tests.support.daemon import eventually


def test_schemathesis_finds_no_5xx_and_no_reply_that_breaks_the_schema(stored_board, web):
    stored_board.start("original", secret="1234", mode="duel")
    stored_board.play_rows(["1122", "1234"])

    fuzz(web)


def test_every_route_is_described_and_every_json_reply_typed(web):
    for _, path, operation in operations(web):
        content = operation["responses"]["200"]["content"]
        assert operation["description"], path
        assert "application/json" not in content or content["application/json"]["schema"], path


def test_on_a_real_board_no_route_changes_anything(stored_board, cleanup):
    web = cleanup.enter_context(closing(Served(public_app(source_of(stored_board)))))
    before = stored_board.board.state

    assert {verb for verb, _, _ in operations(web)} == {"get"}
    for address in addresses(web):
        web.http.get(address)
        for verb in ("POST", "PUT", "PATCH", "DELETE"):
            reply = web.http.request(verb, address)
            assert reply.status_code == 405
            assert sorted(reply.headers["Allow"].split(", ")) == ["GET", "HEAD"], address
    assert stored_board.board.state is before

    press = {"action": "down", "control": "ok"}
    assert web.http.post("/sim/input", json=press).status_code == 404
    assert web.http.get("/sim").status_code == web.http.get("/sim/events").status_code == 404


def test_the_solver_and_prometheus_load_only_when_asked_for():
    probe = "import sys, pegboard.web.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()

    assert "fastapi" in loaded
    assert not {"numpy", "prometheus_client"} & set(loaded)


def test_every_route_describes_the_refusals_that_any_can_give(web):
    refused = {
        403: {"headers": {"Host": "stranger.example"}},
        413: {"content": b" " * 2000},
        414: {"params": {"padding": "x" * 3000}},
        431: {"headers": {"Padding": "x" * 17_000}},
    }

    for _, path, operation in operations(web):
        for status, request in refused.items():
            assert web.http.request("GET", path, **request).status_code == status
            assert "application/json" in operation["responses"][str(status)]["content"], path


def test_head_gives_the_headers_of_every_get(web):
    for address in addresses(web):
        head, get = web.http.head(address), web.http.get(address)
        assert (head.status_code, head.content) == (get.status_code, b""), address
        assert head.headers["Content-Type"] == get.headers["Content-Type"]


def test_head_leaves_no_stream_open(web):
    assert web.http.head("/api/events").headers["Content-Type"].startswith("text/event-stream")

    eventually(lambda: not subscribers_of(web.app).viewers)
    assert web.http.get("/healthz").is_success
