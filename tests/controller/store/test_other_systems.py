"""What Windows and macOS do otherwise, imitated. `make wine-test` tries a real Windows Python."""

import errno
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pegboard import disk
from pegboard.daemon import listener
from pegboard.errors import Failure
from pegboard.faults import FaultCode
from pegboard.store import files


@pytest.fixture
def held_file(tmp_path, monkeypatch):
    """Gives a function that makes Windows refuse so many renames, and the two files."""
    replace = Path.replace

    def hold(times):
        refusals = iter(range(times))

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)
        monkeypatch.setattr(sys, "platform", "win32")
        monkeypatch.setattr(disk, "_RENAME_PAUSE_SECONDS", 0)
        for name in ("new", "old"):
            (tmp_path / name).write_text(name)
        return tmp_path / "new", tmp_path / "old"

    return hold


def test_a_rename_waits_for_another_program_to_close_the_file(held_file):
    new, old = held_file(5)

    disk.rename(new, old)

    assert old.read_text() == "new"


def test_a_file_that_stays_open_is_not_called_a_read_only_disk(held_file):
    with pytest.raises(OSError, match="old is open in another program") as refusal:
        disk.rename(*held_file(1000))

    assert files.diagnose(refusal.value).word is FaultCode.STORAGE_FAILED


@pytest.mark.parametrize("is_supported", [True, False])
def test_macos_syncs_through_the_drives_cache(tmp_path, monkeypatch, is_supported):
    fcntl, calls = pytest.importorskip("fcntl"), []

    def control(_, command):
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(command)

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))

    with disk.writing(tmp_path / "file"):
        pass
    disk.sync(tmp_path)

    assert calls == ["full" if is_supported else "plain"] * 2


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_no_part_of_a_path_is_read_as_a_host_or_an_option(tmp_path):
    name = "ż 100% a?b#c.db"

    with closing(files.connect(Path(f"/{tmp_path}", name), "mode=rwc")):
        assert (tmp_path / name).exists()


@pytest.mark.parametrize("code", [errno.EACCES, 10013])
def test_ports_that_windows_reserves_are_skipped_unless_one_was_asked_for(monkeypatch, code):
    def bind(host, port):
        if port <= 8280:
            raise OSError(code, "forbidden by its access permissions")
        return port

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(listener, "_bind", bind)

    assert listener.listen("127.0.0.1", 8080, or_next=True) == 8281
    with pytest.raises(Failure, match="port 8080 cannot be opened"):
        listener.listen("127.0.0.1", 8080)
