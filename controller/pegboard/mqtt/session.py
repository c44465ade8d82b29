"""One connection to the broker, through paho-mqtt, used from one thread.

Each message is acknowledged before the next is sent, so paho never holds a queue, and a broker that
has stalled is soon found out. Whatever ends the session raises `BrokerError`, with the cause.
MQTT 5 is used because, unlike 3.1.1, it says when a message has been refused.
"""

import ssl
import time
from contextlib import suppress
from dataclasses import dataclass

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode, MQTTProtocolVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from pegboard.config.sections import MqttSection
from pegboard.faults import Fault, FaultCode

ANSWER_SECONDS = 10.0
KEEPALIVE_SECONDS = 15

_MAX_INCOMING_BYTES = 4096
_LOGIN_REFUSALS = ("Bad user name or password", "Not authorized")


class BrokerError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass(slots=True)
class _Heard:
    """What paho's callbacks have been told."""

    answer: ReasonCode | None = None
    message: bytes | None = None
    farewell: str = ""

    def on_answer(
        self, _client: Client, _data: None, _: object, code: ReasonCode, __: object
    ) -> None:
        self.answer = code

    def on_disconnect(
        self, _client: Client, _data: None, _: object, code: ReasonCode, __: object
    ) -> None:
        self.farewell = code.getName()

    def on_message(self, _client: Client, _data: None, message: MQTTMessage) -> None:
        self.message = bytes(message.payload)


class Session:
    def __init__(self, settings: MqttSection, client_id: str) -> None:
        self._settings, self._heard = settings, _Heard()
        self._client = Client(
            CallbackAPIVersion.VERSION2, client_id, protocol=MQTTProtocolVersion.MQTTv5
        )
        self._client.on_connect = self._client.on_publish = self._heard.on_answer
        self._client.on_disconnect = self._heard.on_disconnect
        self._client.on_message = self._heard.on_message
        self._client.connect_timeout = ANSWER_SECONDS

    def open(self, will_topic: str, will: str) -> None:
        """Logs in. The broker publishes the will, retained, if the session is cut off."""
        settings = self._settings
        self._client.will_set(will_topic, will, qos=1, retain=True)
        if settings.user:
            password = settings.password.get_secret_value() if settings.password else None
            self._client.username_pw_set(settings.user, password)
        if settings.tls:
            self._client.tls_set_context(_tls_context(settings.ca_file))
        self._connect()
        if (answer := self._await_answer()).is_failure:
            is_login = answer.getName() in _LOGIN_REFUSALS
            word = FaultCode.MQTT_LOGIN_REFUSED if is_login else FaultCode.MQTT_UNREACHABLE
            raise self._error(word, answer.getName())

    def publish(self, topic: str, payload: str, *, retain: bool) -> bool:
        """Waits for the broker, and says whether it took the message."""
        self._heard.answer = None
        self._check(self._client.publish(topic, payload, qos=1, retain=retain).rc)
        return not self._await_answer().is_failure

    def subscribe(self, topic: str) -> None:
        self._check(self._client.subscribe(topic)[0])

    def poll(self) -> bytes | None:
        """Keeps the session alive, and gives the latest message since the last call, if any."""
        self._check(self._client.loop(0))
        message, self._heard.message = self._heard.message, None
        return message

    def close(self) -> None:
        """Leaves with no farewell, so the broker publishes the will."""
        if line := self._client.socket():
            with suppress(OSError):
                line.close()

    def _connect(self) -> None:
        properties = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        properties.MaximumPacketSize = _MAX_INCOMING_BYTES
        host, port = self._settings.host or "", self._settings.port_or_default
        try:
            self._client.connect(host, port, KEEPALIVE_SECONDS, properties=properties)
        except ssl.SSLCertVerificationError as error:
            raise self._error(FaultCode.MQTT_TLS_FAILED, error.verify_message) from None
        except ssl.SSLError as error:
            raise self._error(FaultCode.MQTT_TLS_FAILED, error.reason) from None
        except (OSError, UnicodeError) as error:
            raise self._error(FaultCode.MQTT_UNREACHABLE, _reason_of(error)) from None

    def _await_answer(self) -> ReasonCode:
        until, result = time.monotonic() + ANSWER_SECONDS, MQTTErrorCode.MQTT_ERR_SUCCESS
        # A refused login ends the session too, so the answer is looked at before the result.
        while self._heard.answer is None:
            self._check(result)
            if (seconds := until - time.monotonic()) <= 0:
                raise self._error(FaultCode.MQTT_STALLED)
            result = self._client.loop(seconds)
        return self._heard.answer

    def _check(self, result: MQTTErrorCode) -> None:
        if self._heard.farewell == "Keep alive timeout":
            raise self._error(FaultCode.MQTT_STALLED)
        if result != MQTTErrorCode.MQTT_ERR_SUCCESS:
            raise self._error(FaultCode.MQTT_UNREACHABLE, "the connection was lost")

    def _error(self, word: FaultCode, reason: str = "") -> BrokerError:
        address = self._settings.address
        return BrokerError(Fault(word, f"{address}: {reason}" if reason else address))


def _tls_context(ca_file: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except (OSError, ValueError) as error:
        fault = Fault(FaultCode.MQTT_TLS_FAILED, f"{ca_file}: {_reason_of(error)}")
        raise BrokerError(fault) from None


def _reason_of(error: Exception) -> str:
    return getattr(error, "reason", None) or getattr(error, "strerror", None) or str(error)
