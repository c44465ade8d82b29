"""Runs in the guest, as root, and answers the host's requests over a virtual serial port.

A request is a line of JSON: a function's name and its arguments. Whatever must be timed happens
here, on the guest's own clock.
"""

import binascii
import fcntl
import json
import os
import signal
import socket
import struct
import subprocess
import time
import tty
from contextlib import suppress
from functools import cache
from pathlib import Path

EV_SYN, EV_KEY, EV_ABS, EV_REP = 0, 1, 3, 20
UI_DEV_CREATE, UI_DEV_SETUP, UI_ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_ABSBIT = 0x40045564, 0x40045565, 0x40045567
BUS_USB = 3


def shell(script):
    done = subprocess.run(
        ["sh", "-ec", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return done.returncode, done.stdout.decode(errors="replace")


def read(path):
    return Path(path).read_text()


def write(path, base64):
    Path(path).write_bytes(binascii.a2b_base64(base64))


def get(route):
    """The status and body of the board's page, or status 0 if it does not answer."""
    try:
        with socket.create_connection(("127.0.0.1", 8080), timeout=30) as connection:
            connection.sendall(f"GET {route} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
            head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
        return int(head.split()[1]), body.decode()
    except (OSError, IndexError):
        return 0, ""


def wait(seconds):
    time.sleep(seconds)
    return time.monotonic()


def plug(name, keys, axes):
    """Makes an event device whose keys repeat and whose axes go from 0 to 255. Gives its file."""
    device = os.open("/dev/uinput", os.O_WRONLY)
    for event_type in (EV_KEY, EV_ABS if axes else EV_REP):
        fcntl.ioctl(device, UI_SET_EVBIT, event_type)
    for key in keys:
        fcntl.ioctl(device, UI_SET_KEYBIT, key)
    for axis in axes:
        fcntl.ioctl(device, UI_SET_ABSBIT, axis)
        fcntl.ioctl(device, UI_ABS_SETUP, struct.pack("H6i", axis, 0, 0, 255, 0, 0, 0))
    fcntl.ioctl(device, UI_DEV_SETUP, struct.pack("4H80sI", BUS_USB, 1, 1, 1, name.encode(), 0))
    fcntl.ioctl(device, UI_DEV_CREATE)
    return device


def unplug(device):
    os.close(device)


@cache
def _console():
    console = os.open("/dev/tty1", os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    tty.setraw(console)
    return console


def typed():
    """What has reached the console since the last call."""
    with suppress(BlockingIOError):
        return os.read(_console(), 4096).decode()
    return ""


def perform(steps):
    """Takes each step in turn, and gives the time after each.

    A step is seconds to wait, ["down" or "up", pin], ["STOP" or "CONT", pid], or an event as
    [device, type, code, value].
    """
    times = []
    for step in steps:
        match step:
            case ["down" | "up" as level, pin]:
                Path(f"/run/header/sim_gpio{pin}/pull").write_text(f"pull-{level}")
            case [name, pid]:
                os.kill(pid, signal.Signals[f"SIG{name}"])
            case [device, *event]:
                for each in (event, (EV_SYN, 0, 0)):
                    os.write(device, struct.pack("16xHHi", *each))
            case seconds:
                time.sleep(seconds)
        times.append(time.monotonic())
    return times


def wake_ups(pid, seconds):
    """How many times a second the threads of a process, together, went to sleep."""

    def count():
        texts = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/status"))
        return sum(int(text.split("\nvoluntary_ctxt_switches:")[1].split()[0]) for text in texts)

    before, start = count(), time.monotonic()
    time.sleep(seconds)
    return (count() - before) / (time.monotonic() - start)


def serve():
    offered = (shell, read, write, get, wait, plug, unplug, typed, perform, wake_ups)
    functions = {each.__name__: each for each in offered}
    (device,) = Path("/dev").glob("vport*")
    port = os.open(device, os.O_RDWR)
    with os.fdopen(port, "rb") as requests, os.fdopen(port, "wb", closefd=False) as replies:
        for line in requests:
            name, *arguments = json.loads(line)
            try:
                reply = {"result": functions[name](*arguments)}
            except Exception as error:
                reply = {"error": repr(error)}
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()


if __name__ == "__main__":
    serve()
