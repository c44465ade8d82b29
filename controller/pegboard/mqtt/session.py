"""One connection to the broker, through paho-mqtt, used from one thread.

Each message is acknowledged before the next is sent, so paho never holds a queue, and a broker that
has stalled is soon found out. Whatever ends the session raises `BrokerError`, with the cause.
MQTT 5 is used because, unlike 3.1.1, it says when a message has been refused.
"""

import ssl
import time
from contextlib import suppress
from dataclasses import dataclass

from paho.mqtt.client import Client, DisconnectFlags, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode, MQTTProtocolVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from pegboard.config.sections import MqttSection
from pegboard.faults import Fault, FaultCode

ANSWER_SECONDS = 10.0
KEEPALIVE_SECONDS = 15

_MAX_INCOMING_BYTES = 4096
_REFUSALS = {
    "Bad user name or password": FaultCode.MQTT_LOGIN_REFUSED,
    "Not authorized": FaultCode.MQTT_LOGIN_REFUSED,
    "Unsupported protocol version": FaultCode.MQTT_VERSION,
}


class BrokerError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass(slots=True)
class _Received:
    """What paho has passed to its callbacks."""

    answer: ReasonCode | None = None
    message: bytes | None = None
    disconnect_reason: str = "the connection was lost"
    timed_out: bool = False

    def on_answer(
        self, _client: Client, _data: None, _: object, code: ReasonCode, __: object
    ) -> None:
        self.answer = code

    def on_suback(
        self, _client: Client, _data: None, _: object, codes: list[ReasonCode], __: object
    ) -> None:
        self.answer = codes[0]

    def on_disconnect(
        self, _client: Client, _data: None, flags: DisconnectFlags, code: ReasonCode, _: object
    ) -> None:
        self.timed_out |= code.getName() == "Keep alive timeout"
        if flags.is_disconnect_packet_from_server:
            self.disconnect_reason = f"the broker disconnected, saying: {code.getName()}"

    def on_message(self, _client: Client, _data: None, message: MQTTMessage) -> None:
        self.message = bytes(message.payload)


class Session:
    def __init__(self, settings: MqttSection, client_id: str) -> None:
        self._settings, self._received = settings, _Received()
        self._client = Client(
            CallbackAPIVersion.VERSION2, client_id, protocol=MQTTProtocolVersion.MQTTv5
        )
        self._client.on_connect = self._client.on_publish = self._received.on_answer
        self._client.on_subscribe = self._client.on_unsubscribe = self._received.on_suback
        self._client.on_disconnect = self._received.on_disconnect
        self._client.on_message = self._received.on_message
        self._client.connect_timeout = ANSWER_SECONDS

    def open(self, will_topic: str | None = None) -> None:
        """Logs in. When the session ends, the broker publishes "offline" at any `will_topic`."""
        settings = self._settings
        if will_topic:
            self._client.will_set(will_topic, "offline", qos=1, retain=True)
        if settings.user:
            password = settings.password.get_secret_value() if settings.password else None
            self._client.username_pw_set(settings.user, password)
        if settings.tls:
            self._client.tls_set_context(_tls_context(settings.ca_file))
        self._connect()
        if (answer := self._await_answer()).is_failure:
            reason = answer.getName()
            raise self._error(_REFUSALS.get(reason, FaultCode.MQTT_UNREACHABLE), reason)

    def publish(self, topic: str, payload: str, *, retain: bool) -> bool:
        """Waits for the broker, and says whether it took the message."""
        self._check(self._client.publish(topic, payload, qos=1, retain=retain).rc)
        return not self._await_answer().is_failure

    def subscribe(self, topic: str) -> None:
        self._check(self._client.subscribe(topic)[0])
        self._await_answer()

    def read_retained(self, topic: str) -> bytes | None:
        """Gives the topic's retained message, which arrives before the answer to unsubscribing."""
        self.subscribe(topic)
        self._check(self._client.unsubscribe(topic)[0])
        self._await_answer()
        return self.poll()

    def poll(self) -> bytes | None:
        """Keeps the session alive, and gives the latest message since the last call, if any."""
        self._check(self._client.loop(0))
        message, self._received.message = self._received.message, None
        return message

    def close(self) -> None:
        """Closes the socket with no DISCONNECT packet, so the broker publishes the will."""
        if connection := self._client.socket():
            with suppress(OSError):
                connection.close()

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
        while self._received.answer is None:
            self._check(result)
            if (seconds := until - time.monotonic()) <= 0:
                raise self._error(FaultCode.MQTT_STALLED)
            result = self._client.loop(seconds)
        answer, self._received.answer = self._received.answer, None
        return answer

    def _check(self, result: MQTTErrorCode) -> None:
        if self._received.timed_out:
            raise self._error(FaultCode.MQTT_STALLED)
        if result != MQTTErrorCode.MQTT_ERR_SUCCESS:
            raise self._error(FaultCode.MQTT_UNREACHABLE, self._received.disconnect_reason)

    def _error(self, code: FaultCode, reason: str = "") -> BrokerError:
        address = self._settings.address
        return BrokerError(Fault(code, f"{address}: {reason}" if reason else address))


def _tls_context(ca_file: str | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=ca_file)
    except (OSError, ValueError) as error:
        fault = Fault(FaultCode.MQTT_TLS_FAILED, f"{ca_file}: {_reason_of(error)}")
        raise BrokerError(fault) from None
    # Python 3.13 sets this flag, which refuses the authority that `openssl req -x509` makes.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _reason_of(error: Exception) -> str:
    return getattr(error, "reason", None) or getattr(error, "strerror", None) or str(error)
