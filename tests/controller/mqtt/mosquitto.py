"""A real Mosquitto on loopback, and a client that watches all that it relays."""

import getpass
import json
import signal
import socket
import subprocess
from uuid import uuid4

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.support.daemon import eventually
from tests.support.programs import require


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Broker:
    """It keeps nothing over a restart. `port` is for the board; watchers have an open one."""

    def __init__(self, folder):
        self._program = require("mosquitto")
        self.folder, self.port, self.open_port = folder, free_port(), free_port()
        self._process, self._watchers = None, []

    def start(self, *lines):
        """The lines, if any, configure the board's port."""
        config = [
            f"user {getpass.getuser()}",
            "per_listener_settings true",
            f"listener {self.port} 127.0.0.1",
            *(lines or ["allow_anonymous true"]),
            f"listener {self.open_port} 127.0.0.1",
            "allow_anonymous true",
        ]
        file = self.write("mosquitto.conf", "\n".join(config))
        self._process = subprocess.Popen([self._program, "-c", file], stderr=subprocess.DEVNULL)
        eventually(self._is_listening)

    def write(self, name, text):
        (self.folder / name).write_text(f"{text}\n", encoding="utf-8")
        return self.folder / name

    def password_file(self, user, password):
        file = self.write("passwords", f"{user}:{password}")
        subprocess.run(["mosquitto_passwd", "-U", file], check=True)
        return file

    def certificates(self):
        """Gives the files of a home-made authority, and of a certificate and key for 127.0.0.1."""
        new_key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
        self.write("names", "subjectAltName=IP:127.0.0.1")
        for command in (
            f"req -x509 {new_key} -subj /CN=home -out ca.crt -keyout ca.key",
            f"req {new_key} -subj /CN=broker -out broker.csr -keyout broker.key",
            "x509 -req -in broker.csr -CA ca.crt -CAkey ca.key -set_serial 1 -extfile names "
            "-out broker.crt",
        ):
            openssl = ["openssl", *command.split()]
            subprocess.run(openssl, cwd=self.folder, check=True, capture_output=True)
        return [self.folder / name for name in ("ca.crt", "broker.crt", "broker.key")]

    def reload(self):
        self._process.send_signal(signal.SIGHUP)

    def stall(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)

    def watch(self):
        self._watchers.append(Watcher(self.open_port))
        return self._watchers[-1]

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        while self._watchers:
            self._watchers.pop().client.disconnect()

    def _is_listening(self):
        assert self._process.poll() is None, "Mosquitto did not start"
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", self.open_port)) == 0


class Watcher:
    def __init__(self, port):
        self.messages = []
        self.client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        self.client.on_message = lambda _client, _data, message: self.messages.append(message)
        self.client.connect("127.0.0.1", port)
        self.client.subscribe("#")
        self.client.loop_start()
        self.catch_up()

    def catch_up(self):
        """Returns once all that the broker had taken before has arrived."""
        mark = uuid4().hex
        self.client.publish("mark", mark)
        eventually(lambda: mark in self.texts("mark"))

    def texts(self, leaf):
        return [m.payload.decode() for m in list(self.messages) if m.topic.split("/")[-1] == leaf]

    def latest(self, topic):
        return next((m.payload.decode() for m in self.messages[::-1] if m.topic == topic), None)

    def values(self, leaf):
        return [json.loads(text) for text in self.texts(leaf)]

    def await_count(self, leaf, count):
        eventually(lambda: len(self.texts(leaf)) >= count)

    def await_status(self, status):
        eventually(lambda: status.revision in [s["revision"] for s in self.values("status")[-1:]])
