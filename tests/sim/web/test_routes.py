import asyncio
import json

import httpx
import pytest

from pegboard.engine import LEVELS, code_numbered
from pegboard_sim.web import sequencer
from tests.controller.web.contract import fuzz

PRESS = {"action": "down", "control": "colour3"}
SMALL = "[buttons]\nslots = [4, 17, 27, 22]\nencoder = [19, 26]"
# From the range kept for documentation. It is only ever a label on a call within this process.
ELSEWHERE = "192.0.2.7"


def tap(bench, control):
    for action in ("down", "up"):
        reply = bench.web.http.post("/sim/input", json={"action": action, "control": control})
        assert reply.status_code == 204


def call_as(client, bench, verb, path, **request):
    """Calls the app directly, with no socket, as if from that address."""

    async def call():
        transport = httpx.ASGITransport(bench.web.app, client=(client, 50000))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as http:
            return await http.request(verb, path, **request)

    return asyncio.run(asyncio.wait_for(call(), 60))


def test_a_press_has_acted_by_the_time_it_is_answered(bench):
    for control in ("colour3", "colour3", "colour1"):
        tap(bench, control)

    assert bench.web.json("/api/status")["draft"] == "331."


def test_letter_case_and_the_american_spelling_are_forgiven(bench):
    bench.web.http.post("/sim/input", json={"action": "Down", "control": "COLOR3"})

    assert bench.status.draft == "3..."


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_json_without_its_type_is_told_what_to_send(bench, headers):
    reply = bench.web.http.post("/sim/input", content=json.dumps(PRESS), headers=headers)

    assert reply.status_code == 422
    assert "Content-Type: application/json" in reply.json()["detail"]


def test_edges_that_arrive_backwards_act_in_order(bench, monkeypatch):
    monkeypatch.setattr(sequencer, "TIMEOUT_SECONDS", 60)
    edges = [
        {"action": "down", "control": "colour2", "id": "c", "follows": "b"},
        {"action": "up", "control": "colour3", "id": "b", "follows": "a"},
        {**PRESS, "id": "a"},
    ]

    async def send_together():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(bench.web.app), base_url="http://127.0.0.1"
        ) as http:
            await asyncio.gather(*(http.post("/sim/input", json=edge) for edge in edges))

    asyncio.run(send_together())

    assert bench.status.draft == "32.."


def test_an_edge_does_not_wait_for_ever(bench, monkeypatch):
    monkeypatch.setattr(sequencer, "TIMEOUT_SECONDS", 0)

    assert bench.web.http.post("/sim/input", json={**PRESS, "follows": "lost"}).status_code == 503
    assert bench.status.draft == "...."


def test_the_picker_starts_a_game(bench):
    bench.web.http.post("/sim/game", json={"level": "Super", "mode": "duel"}).raise_for_status()

    assert (bench.status.level.id, bench.status.phase) == ("super", "setting")


@pytest.mark.parametrize(
    ("body", "row", "expected"),
    [
        ({"level": "mini", "secret": "red,red,blue,red"}, "1131", {"phase": "won"}),
        ({"level": "mini", "number": 7}, str(code_numbered(LEVELS["mini"], 7)), {"number": 7}),
        ({"puzzle": 12, "player": "Blue"}, "", {"puzzle": 12, "player": "blue"}),
    ],
    ids=["secret", "number", "puzzle"],
)
def test_a_game_is_started_as_the_flags_would(bench, body, row, expected):
    bench.web.http.post("/sim/game", json=body).raise_for_status()
    bench.type(*(f"colour{digit}" for digit in row), "ok")

    assert expected.items() <= bench.web.json("/api/status").items()


def test_the_encoder_turns(open_bench):
    bench = open_bench(SMALL)

    bench.web.http.post("/sim/turn", json={"clicks": 3}).raise_for_status()

    assert bench.status.draft == "3..."


def test_the_build_is_that_of_the_settings(open_bench):
    build = open_bench(SMALL).web.json("/sim/build")

    assert build["buttons"] == ["slot1", "slot2", "slot3", "slot4", "ok", "copy", "hint", "menu"]
    assert build["encoder"]
    assert {level["pegs"] for level in build["levels"]} == {3, 4}


def test_the_reference_build_has_no_knob(bench):
    assert not bench.web.json("/sim/build")["encoder"]


def test_what_cannot_be_done_is_refused_with_the_reason(open_bench):
    bench = open_bench(SMALL)
    before = bench.board.state.snapshot

    for path, body, reason in (
        ("input", PRESS, "this build has no colour3 button"),
        ("input", {"action": "tap", "control": "ok"}, "body.action"),
        ("input", {"action": "down", "control": "ok", "for_ms": 9}, "body.for_ms"),
        ("turn", {"clicks": 10_000}, "body.clicks"),
        ("copy", {"row": 0}, "body.row"),
        ("game", {"level": "super"}, "cannot play super: it has 5 pegs"),
        ("game", {"level": "mnii"}, "Did you mean mini?"),
        ("game", {"levle": "mini"}, "body.levle"),
        ("game", {"secret": "1111"}, "colour"),
        ("game", {"secret": "1234", "mode": "reverse"}, "in the player's head"),
        ("game", {"secret": "1234", "number": 1}, "each name a code"),
        ("game", {"number": 361}, "360"),
        ("game", {"number": True}, "body.number"),
        ("game", {"puzzle": 0}, "puzzle: choose a number from 1"),
        ("game", {"player": "gren"}, "Did you mean green?"),
    ):
        reply = bench.web.http.post(f"/sim/{path}", json=body)
        assert (reply.status_code, reason in reply.json()["detail"]) == (422, True), reply.text

    assert bench.board.state.snapshot == before


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff\xfe\xfd", b"[" * 1000, b'{"level": NaN}', rb'{"level": "\ud800"}'],
    ids=["nothing", "unfinished", "not text", "nested", "no number", "half a letter"],
)
def test_a_broken_body_is_the_clients_fault(bench, body):
    headers = {"Content-Type": "application/json"}

    assert bench.web.http.post("/sim/game", content=body, headers=headers).status_code in (400, 422)


def test_a_body_in_chunks_is_held_to_the_limit_too(bench):
    assert bench.web.http.post("/sim/input", content=iter([b" " * 600] * 4)).status_code == 413


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example"},
    ],
    ids=str,
)
def test_other_sites_pages_are_refused(bench, headers):
    for path in ("/sim/input", "/sim/backspace", "/sim/copy", "/sim/turn", "/sim/game"):
        body = {**PRESS, "clicks": 1, "level": "super"}
        assert bench.web.http.post(path, json=body, headers=headers).status_code == 403

    assert bench.web.http.get("/sim/events", headers=headers).status_code == 403
    assert bench.status.draft == "...."


@pytest.mark.parametrize("host", ["localhost:8080", "127.0.0.1", "[::1]:8080", "laptop.local"])
def test_the_simulators_own_page_is_let_in(bench, host):
    headers = {"Host": host, "Origin": f"http://{host}"}

    assert bench.web.http.post("/sim/input", json=PRESS, headers=headers).status_code == 204


@pytest.mark.parametrize("has_game", [True, False])
def test_the_pages_and_the_public_feed_check_the_host_too(open_bench, has_game):
    http = open_bench('web.allowed_hosts = ["own.example"]', has_game).web.http

    for path in ("/sim", "/sim/build", "/sim/public", "/sim/static/main.js"):
        assert http.head(path, headers={"Host": "other.example"}).status_code == 403
        assert http.head(path, headers={"Host": "own.example"}).status_code == 200


def test_another_machine_can_play_from_the_page_but_never_has_the_feed(bench):
    own_page = {"Origin": "http://127.0.0.1"}

    assert call_as(ELSEWHERE, bench, "GET", "/sim/events", headers=own_page).status_code == 403
    assert call_as(ELSEWHERE, bench, "POST", "/sim/input", json=PRESS).status_code == 403
    assert call_as(ELSEWHERE, bench, "POST", "/sim/input", json=PRESS, headers=own_page).is_success
    assert call_as(ELSEWHERE, bench, "GET", "/sim/build").json()["from_afar"]
    assert not call_as("::ffff:127.0.0.1", bench, "GET", "/sim/build").json()["from_afar"]


def test_only_the_feed_shows_the_typing(bench):
    bench.start("original", mode="duel")
    tap(bench, "colour3")

    viewer = bench.web.view("/sim/events")
    sight = viewer.next()
    assert (sight["typing"], sight["typing_slot"]) == ("3...", 2)
    assert sight["pixels"] == "".join(bench.leds.pixels)
    assert bench.web.json("/api/leds")["pixels"] != list(bench.leds.pixels)

    bench.wait(600)
    assert viewer.until(lambda sight: sight["typing"] == "?...")


def test_the_self_test_has_a_prompt_and_no_game(open_bench):
    bench = open_bench(has_game=False)
    bench.remote.prompt = "Press slot 1."

    sight = bench.web.view("/sim/events").next()

    assert (sight["prompt"], sight["status"]) == ("Press slot 1.", None)
    assert bench.web.http.get("/api/status").status_code == 404


def test_schemathesis_finds_no_5xx(bench, monkeypatch):
    # An edge that follows one that never comes is rightly a 503.
    monkeypatch.setattr(sequencer, "_wait_for", lambda earlier: asyncio.sleep(0))

    fuzz(bench.web, "/sim")
