"""Clients that stall, leave, send nonsense or come in crowds."""

import asyncio
import json
import socket
import sys
from email.utils import parsedate_to_datetime
from http.client import HTTPResponse
from threading import Event

import pytest
from fastapi import Request, Response

from pegboard.web import connection, job_queue, server
from pegboard.web.app import create_base_app
from tests.controller.web.served import Served
from tests.support.daemon import PEGBOARD, eventually

LARGE = b"a" * 200_000
CHUNKED = b" HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n"


class Site(Served):
    """The real server and limits, before routes whose work the test controls."""

    def __init__(self):
        self.may_work, self.asked, self.ended, self.worked = Event(), [], [], []
        app, jobs = create_base_app(max_viewers=1), job_queue.JobQueue("solver", 600)

        @app.get("/large")
        async def large():
            return Response(LARGE)

        @app.post("/body")
        async def body(request: Request):
            await request.body()

        @app.get("/bug")
        async def bug():
            raise KeyError

        @app.get("/work/{number}")
        @app.post("/work/{number}")
        async def work(number: int):
            self.asked.append(number)
            try:
                await jobs.run(lambda: self.may_work.wait(60) and self.worked.append(number))
            finally:
                self.ended.append(number)

        super().__init__(app)

    @property
    def connections(self):
        return len(self._server._state.connections)


@pytest.fixture
def site(cleanup):
    made = Site()
    cleanup.callback(made.close)
    cleanup.callback(made.may_work.set)
    return made


@pytest.fixture
def connect(cleanup):
    def open_line(web, request=b""):
        line = cleanup.enter_context(socket.socket())
        line.settimeout(60)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", web.port))
        line.sendall(request)
        return line

    return open_line


def asking(path, method="GET"):
    return f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def reply_on(line):
    reply = HTTPResponse(line)
    reply.begin()
    assert parsedate_to_datetime(reply.headers["Date"])
    return reply


def refusal_on(line):
    with reply_on(line) as reply:
        return reply.status, json.load(reply)["detail"]


@pytest.mark.parametrize("path", ["/api/legend", "/missing", "/bug"])
def test_every_reply_has_one_date(site, path):
    (date,) = site.http.get(path).headers.get_list("Date")

    assert parsedate_to_datetime(date).tzname() == "UTC"


def test_connections_past_the_limit_get_a_503(site, connect, monkeypatch):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 600)
    for _ in range(1 + server.SPARE_CONNECTIONS):
        connect(site)

    with reply_on(connect(site)) as reply:
        assert (reply.status, reply.headers["Retry-After"]) == (503, "5")


def test_an_unfinished_request_is_dropped_and_a_viewer_is_not(
    stored_board, web, connect, monkeypatch
):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 1)
    viewer = web.view()
    assert viewer.next()

    assert connect(web, b"GET /api/status HTTP/1.1\r\n").recv(100) == b""
    stored_board.enter("1")
    assert viewer.next()["draft"] == "1..."


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has TCP_USER_TIMEOUT")
@pytest.mark.parametrize("files", [1, 20])
def test_clients_that_never_read_are_dropped(site, connect, monkeypatch, caplog, files):
    monkeypatch.setattr(connection, "STALL_SECONDS", 1)
    lines = [connect(site, asking("/large") * files) for _ in range(1 + server.SPARE_CONNECTIONS)]
    assert all(line.recv(1) for line in lines)

    eventually(lambda: site.connections == 0)

    assert site.http.get("/large").content == LARGE
    assert not caplog.records


def test_pipelined_requests_are_all_answered(site, connect):
    last = b"GET /large HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"

    with connect(site, asking("/large") * 2 + last).makefile("rb") as replies:
        assert replies.read().count(LARGE) == 3


def test_a_client_that_sends_far_ahead_of_the_replies_is_dropped(site, connect):
    line = connect(site, asking("/work/0"))

    with pytest.raises(ConnectionError):
        line.sendall(asking("/large") * 100_000)


@pytest.mark.parametrize("pipelined", [1, 3])
def test_the_work_of_clients_who_leave_is_dropped(site, connect, caplog, pipelined):
    first = connect(site, asking("/work/0"))
    eventually(lambda: site.asked)
    for number in range(1, job_queue.MAX_WAITING + 7):
        with connect(site, asking(f"/work/{number}") * pipelined):
            eventually(lambda number=number: number in site.asked)
    eventually(lambda: len(site.ended) == job_queue.MAX_WAITING + 6)
    last = connect(site, asking("/work/999"))
    eventually(lambda: 999 in site.asked)

    site.may_work.set()

    assert (reply_on(first).status, reply_on(last).status) == (200, 200)
    assert (site.worked, caplog.records) == ([0, 999], [])


def test_a_post_is_carried_out_though_its_client_leaves(site, connect):
    with connect(site, asking("/work/0")), connect(site, asking("/work/1", "POST")):
        eventually(lambda: len(site.asked) == 2)
    eventually(lambda: site.connections == 0)

    site.may_work.set()

    eventually(lambda: 1 in site.worked)


def test_a_full_queue_refuses_at_once():
    async def crowd():
        jobs, stuck = job_queue.JobQueue("disk", 600), Event()
        asked = [asyncio.create_task(jobs.run(stuck.wait)) for _ in range(100)]
        await asyncio.sleep(0)
        refused = [task.exception().status_code for task in asked if task.done()]
        stuck.set()
        return refused

    refused = asyncio.run(crowd())

    assert refused.count(503) == len(refused) >= 100 - job_queue.MAX_WAITING - 1


@pytest.mark.parametrize(
    ("sent", "status", "reason"),
    [
        (asking("/?" + "1" * 3000), 414, "at most 2048 bytes"),
        (asking("/" + "%41" * 1000), 414, "at most 2048 bytes"),
        (b"GET /" + b"1" * 19_000, 414, "at most 2048 bytes"),
        (b"GET /" + CHUNKED + b"Cookie: " + b"a" * 17_000 + b"\r\n\r\n", 431, "16384 bytes"),
        (b"GET /" + CHUNKED + b"Cookie: " + b"a" * 19_000, 431, "16384 bytes"),
        (b"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 9999999999\r\n\r\n", 413, "1024 bytes"),
        (b"POST /body" + CHUNKED + b"\r\n800\r\n" + b"a" * 2048, 413, "1024 bytes"),
        (b"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: " + b"9" * 5000 + b"\r\n\r\n", 400, "HTTP"),
        (b"GET /large" + CHUNKED + b"\r\nzz\r\n", 400, "not valid HTTP"),
        (b"HEAD /large" + CHUNKED + b"Expect: 100-continue\r\n\r\nzz\r\n", 400, "not valid HTTP"),
        (b"\x16\x03\x01\x02\x00", 400, "not valid HTTP"),
    ],
    ids=range(11),
)
def test_a_bad_request_is_refused_with_a_reason(site, connect, caplog, sent, status, reason):
    refused, detail = refusal_on(connect(site, sent))

    assert refused == status
    assert reason in detail
    site.stop()
    assert not caplog.records


@pytest.mark.parametrize("path", [b"/api/status", b"/api/events"])
@pytest.mark.parametrize("body", [b"zz\r\n", b"800\r\n" + b"a" * 2048 + b"\r\nzz\r\n"], ids=len)
def test_a_bad_body_after_the_reply_has_begun_logs_nothing(web, connect, caplog, path, body):
    line = connect(web, b"GET " + path + CHUNKED + b"\r\n")
    assert line.recv(12) == b"HTTP/1.1 200"

    line.sendall(body)

    eventually(lambda: not line.recv(4096))
    web.stop()
    assert not caplog.records


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_crowd_past_the_file_limit_leaves_files_for_the_game(live_sim, connect):
    limited = ["sh", "-c", 'ulimit -n 96 && exec "$@"', "sh", *PEGBOARD]
    sim = live_sim("--level", "original", "--secret", "1111", program=limited)
    assert sim.status

    crowd = [connect(sim, asking("/api/events")) for _ in range(150)]
    statuses = [line.recv(12) for line in crowd]
    assert statuses.count(b"HTTP/1.1 200") == 24
    assert statuses.count(b"HTTP/1.1 503") == 126

    eventually(lambda: sim.http.get("/healthz").is_success)
    sim.play_row_of("colour1")
    eventually(lambda: sim.http.get("/api/games").json()["games"])
    assert sim.stop() == "WARNING: The limit of 96 open files leaves room for 24 viewers.\n"
