"""The CSV download, as a spreadsheet reads it."""

import csv
import time
from datetime import datetime

import pytest

from tests.support.history import ending, store


def download(web, **query):
    return web.http.get("/api/export", params=query).content.decode("utf-8-sig").splitlines()


@pytest.fixture
def in_rome():
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


def test_the_last_column_is_the_local_time_in_summer_and_winter(stored_board, web, in_rome):
    moments = map(datetime.fromisoformat, ["2027-07-04T22:01:06Z", "2027-12-04T22:01:06Z"])
    store(stored_board.database, [ending("1234")._replace(ended_at=moment) for moment in moments])

    assert [(row[1], *row[19:]) for row in csv.reader(download(web))] == [
        ("ended_at", "guesses", "local_time"),
        ("2027-07-04T22:01:06Z", "1234=4,0", "2027-07-05 00:01:06"),
        ("2027-12-04T22:01:06Z", "1234=4,0", "2027-12-04 23:01:06"),
    ]


def test_semicolons_give_the_same_cells(stored_board, serve):
    store(stored_board.database, [ending("1122", "1234", player="red")])
    web = serve(stored_board, player_names={"red": 'A; "b", c'})

    lines = download(web, separator=";")

    assert list(csv.reader(lines, delimiter=";")) == list(csv.reader(download(web)))
    assert ';"1122=1,1 1234=4,0";' in lines[1]


def test_another_separator_is_refused_with_the_choices(web):
    reply = web.http.get("/api/export?separator=|")

    assert reply.status_code == 422
    assert "',' or ';'" in reply.json()["detail"]
