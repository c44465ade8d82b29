import logging
import socket
import sys
import tracemalloc
from concurrent.futures import Future
from dataclasses import replace

import pytest

from pegboard.threads import Feed
from pegboard.view.status import RowView
from pegboard.web import connection, sse
from pegboard.web.app import create_app, subscribers_of
from pegboard.web.server import Server
from tests.controller.web.served import source_of
from tests.support.daemon import eventually

# Enough of the largest statuses to fill every buffer on the way to a viewer that does not read.
FLOOD = 80


@pytest.fixture
def feed(stored_board):
    return Feed(replace(stored_board.status, rows=(RowView("1234567", 1, 2),) * 30))


def flood(feed, readers):
    """Every reader must get every change."""
    for _ in range(FLOOD):
        feed.set(replace(feed.value, revision=feed.value.revision + 1))
        assert {reader.next()["revision"] for reader in readers} == {feed.value.revision}


def subscribe(web, count, **options):
    viewers = [web.view(**options) for _ in range(count)]
    assert all(viewer.next() for viewer in viewers)
    return viewers


def test_the_status_comes_on_connecting_and_after_each_change(stored_board, web):
    viewer = web.view()
    assert viewer.next() == web.json("/api/status")

    stored_board.enter("123")

    assert [viewer.next()["draft"] for _ in range(3)] == ["1...", "12..", "123."]


def test_a_quiet_board_sends_heartbeats(web, monkeypatch):
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 0.01)
    (viewer,) = subscribe(web, 1)

    assert b":\n" in viewer.stream


def test_a_status_is_encoded_once_for_all_viewers(stored_board, web, monkeypatch):
    viewers, encoded, to_json = subscribe(web, 5), [], sse.to_json
    monkeypatch.setattr(sse, "to_json", lambda value: encoded.append(value) or to_json(value))

    stored_board.enter("1")

    assert all(viewer.next() == web.json("/api/status") for viewer in viewers)
    assert len(encoded) == 1


def test_the_board_is_not_listened_to_once_the_last_viewer_leaves(stored_board, serve, feed):
    (viewer,) = subscribe(serve(stored_board, status=feed), 1)
    assert feed.listeners

    viewer.close()

    eventually(lambda: not feed.listeners)


def test_200_viewers_with_half_never_reading(stored_board, serve, feed, cleanup, monkeypatch):
    monkeypatch.setattr(connection, "STALL_SECONDS", 600)
    web = serve(stored_board, status=feed)
    readers, sleepers = subscribe(web, 100), subscribe(web, 100, receive_bytes=2048)
    flood(feed, readers)

    tracemalloc.start()
    cleanup.callback(tracemalloc.stop)
    flood(feed, readers)
    kept, _ = tracemalloc.get_traced_memory()

    missed_by_sleepers = len(sleepers) * FLOOD * len(sse.to_json(feed.value))
    assert kept < missed_by_sleepers / 10
    caught_up = sleepers[0].until(lambda status: status["revision"] == feed.value.revision)
    assert len(caught_up) < FLOOD


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has TCP_USER_TIMEOUT")
def test_a_viewer_that_stops_reading_loses_its_seat(stored_board, serve, feed, monkeypatch):
    monkeypatch.setattr(connection, "STALL_SECONDS", 2)
    web = serve(stored_board, status=feed)
    readers = subscribe(web, 1)
    subscribe(web, 3, receive_bytes=2048)

    flood(feed, readers)

    eventually(lambda: len(subscribers_of(web.app).viewers) == 1)
    flood(feed, readers)


def test_a_viewer_past_the_limit_gets_a_503_until_a_seat_is_free(stored_board, serve):
    web = serve(stored_board, max_viewers=3)
    viewers = subscribe(web, 3)

    refused = web.http.get("/api/events")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
    assert web.json("/api/status")

    viewers[0].close()
    eventually(lambda: web.view().status_code == 200)


def test_stopping_ends_every_stream_and_logs_nothing(stored_board, serve, feed, caplog):
    web = serve(stored_board, status=feed)
    readers = subscribe(web, 2)
    subscribe(web, 3, receive_bytes=2048)
    flood(feed, readers)

    with caplog.at_level(logging.INFO):
        web.stop()

    assert all(reader.stream.read().endswith(b"0\r\n\r\n") for reader in readers)
    assert (feed.listeners, caplog.records) == ([], [])


def test_a_server_stopped_before_it_runs_returns_at_once(stored_board):
    server = Server(create_app(source_of(stored_board)))
    (stop := Future()).set_result(None)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server.run(listener, stop)
        assert listener.fileno() == -1
