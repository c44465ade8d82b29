"""The bridge against a real Mosquitto."""

import gc
import json
import logging
import os
import socket
import ssl
import subprocess
import sys
import tracemalloc
from dataclasses import asdict
from threading import Barrier

import pytest

from pegboard.mqtt import bridge, session
from tests.support.daemon import eventually

PASSWORD = "pä55 word"
LOGIN = f'user = "board"\npassword = "{PASSWORD}"'


def await_fault(board, word):
    """Waits until health has that fault alone, or with None no fault, and gives its line."""

    def has_it():
        board.wait(0)
        return [fault.word for fault in board.status.health.faults] == [word] * bool(word)

    eventually(has_it)
    return "".join(board.status.health.problems)


def await_online(watcher):
    eventually(lambda: watcher.texts("availability")[-1:] == ["online"])


def event_types(watcher):
    return [event["event_type"] for event in watcher.values("event")]


def test_a_game_is_published_and_all_but_its_events_are_retained(broker, publishing):
    broker.start()
    watcher, board = broker.watch(), publishing()
    await_online(watcher)

    board.play_rows(["1122", "1234"])

    watcher.await_count("event", 3)
    watcher.await_status(board.status)
    assert event_types(watcher) == ["row_played", "row_played", "game_won"]
    late = broker.watch()
    (config,) = late.values("config")
    assert {message.topic for message in late.messages if message.retain} == {
        "pegboard/den/id",
        "pegboard/den/status",
        "pegboard/den/availability",
        f"homeassistant/device/{config['device']['identifiers'][0]}/config",
    }
    assert late.values("status") == [json.loads(json.dumps(asdict(board.status)))]

    board.running.close()
    eventually(lambda: late.texts("availability") == ["online", "offline"])


def test_a_broker_that_is_absent_at_the_start_gets_every_event_later(broker, publishing):
    board = publishing(LOGIN)
    problem = await_fault(board, "mqtt_unreachable")
    assert f"127.0.0.1 port {broker.port}: Connection refused" in problem

    board.play_rows(["1122", "1234"])
    board.next_game()
    # The board is kept out until the watcher is there to see its events.
    broker.start(f"password_file {broker.password_file('board', 'another')}")
    watcher = broker.watch()
    broker.password_file("board", PASSWORD)
    broker.reload()

    watcher.await_count("event", 3)
    assert event_types(watcher) == ["row_played", "row_played", "game_won"]
    await_fault(board, None)


def test_a_restarted_broker_gets_all_that_it_has_lost_and_no_event_twice(broker, publishing):
    broker.start()
    watcher, board = broker.watch(), publishing()
    board.play_rows(["1122"])
    watcher.await_count("event", 1)
    board.tap("colour1")
    watcher.await_status(board.status)

    broker.stop()
    await_fault(board, "mqtt_unreachable")
    broker.start()

    watcher = broker.watch()
    await_online(watcher)
    await_fault(board, None)
    board.play_rows(["1234"])
    watcher.await_count("event", 2)
    assert event_types(watcher) == ["row_played", "game_won"]
    assert watcher.values("config")


def test_a_stalled_broker_holds_up_no_press_and_takes_bounded_memory(
    broker, publishing, monkeypatch
):
    monkeypatch.setattr(bridge, "MAX_EVENTS", 4)
    broker.start()
    watcher, board = broker.watch(), publishing()
    await_online(watcher)
    feed, playing = board.board.publisher.status, board.status
    monkeypatch.setattr(session, "ANSWER_SECONDS", 0.1)

    broker.stall()
    board.play_rows(["1122", "1234"])
    assert board.status.phase == "won"
    await_fault(board, "mqtt_stalled")

    tracemalloc.start()
    for status in [playing, board.status] * 1000:
        feed.set(status)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 100_000

    monkeypatch.setattr(session, "ANSWER_SECONDS", 60)
    broker.resume()
    await_fault(board, None)
    eventually(lambda: event_types(watcher)[-3:] == ["row_played", "row_played", "game_won"])


def test_a_stall_is_noticed_while_nobody_plays(broker, publishing, monkeypatch):
    monkeypatch.setattr(session, "KEEPALIVE_SECONDS", 1)
    monkeypatch.setattr(bridge, "FIRST_RETRY_SECONDS", 600)
    broker.start()
    watcher, board = broker.watch(), publishing()
    await_online(watcher)

    broker.stall()

    await_fault(board, "mqtt_stalled")


def test_stale_events_are_not_sent(broker, publishing, monkeypatch):
    monkeypatch.setattr(bridge, "EVENT_SECONDS", 0)
    broker.start()
    watcher, board = broker.watch(), publishing()
    await_online(watcher)

    board.play_rows(["1234"])
    board.running.close()

    eventually(lambda: "offline" in watcher.texts("availability"))
    assert (watcher.values("status")[-1]["phase"], watcher.texts("event")) == ("won", [])


def test_a_refused_password_is_named_and_never_shown(broker, publishing, caplog):
    caplog.set_level(logging.DEBUG)
    broker.start(f"password_file {broker.password_file('board', 'another')}")
    board = publishing(LOGIN)

    problem = await_fault(board, "mqtt_login_refused")

    board.play_rows(["1234"])
    assert board.status.phase == "won"
    assert "Check mqtt.user and mqtt.password" in problem
    assert caplog.messages == [problem]
    assert PASSWORD not in f"{problem} {board.settings!r} {board.settings.model_dump_json()}"

    broker.stop()
    broker.start(f"password_file {broker.password_file('board', PASSWORD)}")
    await_online(broker.watch())


@pytest.mark.skipif(sys.platform != "linux", reason="open files are counted in /proc")
def test_failed_sessions_leave_no_file_open(broker, publishing, monkeypatch):
    opened, open_session = [], session.Session.open

    def count_and_open(*arguments, **options):
        opened.append(len(os.listdir("/proc/self/fd")))  # noqa: PTH208
        open_session(*arguments, **options)

    monkeypatch.setattr(session.Session, "open", count_and_open)
    broker.start("allow_anonymous false")
    publishing()

    eventually(lambda: len(opened) > 10)
    assert opened[10] <= opened[0] + 2


def test_a_broker_that_speaks_only_mqtt_3_is_said_to_need_5(broker, publishing):
    """Mosquitto cannot be made to refuse MQTT 5, so this gives the answer that 3.1.1 lays down."""
    with socket.create_server(("127.0.0.1", broker.port)) as server:
        server.settimeout(30)
        board = publishing()
        connection, _ = server.accept()
        with connection:
            connection.recv(4096)
            connection.sendall(bytes([0x20, 2, 0, 1]))

            assert "does not speak MQTT 5" in await_fault(board, "mqtt_version")


def test_the_brokers_reason_for_disconnecting_is_given(broker, publishing):
    broker.start("allow_anonymous true", "max_packet_size 500")

    assert "Packet too large" in await_fault(publishing(), "mqtt_unreachable")


def await_topics(watcher, board, base):
    eventually(lambda: watcher.latest(f"{base}/availability") == "online")
    config = json.loads(watcher.latest(f"homeassistant/device/{board.device.id}/config"))
    assert config["availability_topic"] == f"{base}/availability"


def test_a_second_board_of_one_name_adds_a_suffix_whoever_restarts_first(broker, publishing):
    broker.start()
    watcher, first = broker.watch(), publishing()
    await_topics(watcher, first, "pegboard/den")
    second = publishing(data_dir="other")
    suffixed = f"pegboard/den-{second.device.id[-6:]}"
    await_topics(watcher, second, suffixed)

    second.play_rows(["1234"])
    second.running.close()

    eventually(lambda: watcher.latest(f"{suffixed}/availability") == "offline")
    assert json.loads(watcher.latest(f"{suffixed}/status"))["phase"] == "won"
    assert json.loads(watcher.latest("pegboard/den/status"))["rows"] == []
    assert watcher.latest("pegboard/den/event") is None
    assert watcher.latest("pegboard/den/availability") == "online"

    first.running.close()
    eventually(lambda: watcher.latest("pegboard/den/availability") == "offline")
    await_topics(watcher, publishing(data_dir="other"), suffixed)
    await_topics(watcher, publishing(), "pegboard/den")


def test_two_boards_that_claim_a_name_at_once_do_not_share_it(broker, publishing, monkeypatch):
    both, publish = Barrier(2, timeout=30), session.Session.publish

    def publish_in_step(self, topic, payload, **options):
        if topic == "pegboard/den/id":
            both.wait()
        return publish(self, topic, payload, **options)

    monkeypatch.setattr(session.Session, "publish", publish_in_step)
    monkeypatch.setattr(bridge, "CLAIM_SECONDS", 1)
    broker.start()
    watcher = broker.watch()

    publishing()
    publishing(data_dir="other")

    watcher.await_count("config", 2)
    topics = {config["availability_topic"] for config in watcher.values("config")}
    assert len(topics) == 2
    assert "pegboard/den/availability" in topics


def test_an_access_list_that_forbids_the_id_changes_nothing(broker, publishing):
    allowed = ("homeassistant/#", *(f"pegboard/den/{leaf}" for leaf in ("availability", "status")))
    acl = broker.write("acl", "\n".join(f"topic write {topic}" for topic in allowed))
    broker.start("allow_anonymous true", f"acl_file {acl}")
    watcher, board = broker.watch(), publishing()

    await_topics(watcher, board, "pegboard/den")
    await_fault(board, None)


def test_a_forbidden_topic_is_named_and_the_rest_go_on(broker, publishing):
    broker.start("allow_anonymous true", f"acl_file {broker.write('acl', 'topic pegboard/#')}")
    watcher, board = broker.watch(), publishing()

    assert "homeassistant/device/" in await_fault(board, "mqtt_topic_refused")
    board.play_rows(["1234"])
    watcher.await_count("event", 2)


def test_tls_trusts_only_the_right_authority_even_a_home_made_one(broker, publishing, monkeypatch):
    create_context = ssl.create_default_context

    def as_on_python_3_13(**options):
        context = create_context(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_on_python_3_13)
    authority, certificate, key = broker.certificates()
    broker.start("allow_anonymous true", f"certfile {certificate}", f"keyfile {key}")
    watcher = broker.watch()

    assert "certificate" in await_fault(publishing("tls = true"), "mqtt_tls_failed")
    missing = publishing(f"tls = true\nca_file = '{authority}.old'")
    assert "No such file" in await_fault(missing, "mqtt_tls_failed")
    assert "mqtt.tls" in await_fault(publishing(), "mqtt_unreachable")
    assert not watcher.texts("status")

    publishing(f"tls = true\nca_file = '{authority}'", name="safe").play_rows(["1234"])
    watcher.await_count("event", 2)


def test_discovery_is_sent_again_when_home_assistant_starts_and_nothing_is_obeyed(
    broker, publishing
):
    broker.start()
    watcher, board = broker.watch(), publishing("discovery_prefix = 'home/ha'")
    await_online(watcher)
    before = board.status

    for topic in ("pegboard/den/set", "pegboard/den/status", "home/ha/status"):
        for payload in (b"offline", b"\xff", b'{"phase": "won"}', b"a" * 100_000):
            watcher.client.publish(topic, payload)
    watcher.client.publish("home/ha/status", "online")

    watcher.await_count("config", 2)
    board.wait(0)
    assert board.status == before
    assert watcher.texts("availability") == ["online"]


def test_until_the_end_nothing_differs_for_two_codes_that_earn_the_same_keys(broker, publishing):
    def published(secret):
        broker.start()
        watcher, board = broker.watch(), publishing(secret=secret)
        await_online(watcher)
        feed = board.board.publisher.status
        # The board waits for each status to arrive, so that none is replaced by the next.
        feed.listeners.append(lambda: watcher.await_status(feed.value))
        board.play_rows(["1122", "5566", "3344"])
        board.tap("hint", "copy", "menu", "menu")
        board.open_item("give_up")
        watcher.await_count("event", 3)
        during = {
            leaf: watcher.texts(leaf)
            for leaf in ("id", "config", "availability", "status", "event")
        }
        assert {message.topic.split("/")[-1] for message in watcher.messages} == {"mark", *during}
        board.hold("ok")
        watcher.await_count("event", 4)
        board.running.close()
        broker.stop()
        return during, watcher.values("event")[-1]["secret"]

    (first, first_code), (second, second_code) = published("1234"), published("2143")

    assert first == second
    assert (first_code, second_code) == ("1234", "2143")


def test_the_daemon_publishes_says_when_it_cannot_and_repeats_nothing_on_resuming(broker, live_sim):
    settings = f'board.name = "den"\nmqtt.host = "127.0.0.1"\nmqtt.port = {broker.port}'
    config = broker.write("board.toml", settings)
    sim = live_sim("--config", config, "--level", "original", "--secret", "1111")
    eventually(lambda: "MQTT broker cannot be reached" in sim.http.get("/healthz").text)

    broker.start()
    watcher = broker.watch()
    eventually(lambda: sim.http.get("/healthz").text == "ok\n")
    sim.play_row_of("colour2")
    watcher.await_count("event", 1)
    eventually(lambda: watcher.values("status")[-1] == sim.status)

    sim.process.kill()
    eventually(lambda: watcher.texts("availability") == ["online", "offline"])
    live_sim("--config", config).play_row_of("colour1")

    watcher.await_count("event", 3)
    assert [event.get("row") for event in watcher.values("event")] == [1, 2, None]
    assert len(set(watcher.texts("config"))) == 1


def test_a_board_with_no_broker_does_not_load_the_client():
    check = "import sys, pegboard.daemon.daemon; print([m for m in sys.modules if 'mqtt' in m])"

    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"
