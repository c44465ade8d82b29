"""The tables of the settings file. Every default is the reference build's."""

import re
import socket
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    PlainValidator,
    SecretStr,
    StrictBool,
    StrictInt,
    StringConstraints,
)
from pydantic.dataclasses import dataclass

from pegboard.devices.sections import NO_EXTRA_KEYS, Text, Word
from pegboard.engine import (
    TRACK,
    EmptyHoles,
    KeyRule,
    Level,
    MatchLength,
)
from pegboard.play.choices import HOLD_MS, Mode
from pegboard.words import plain_word

MAX_NAME_LENGTH = 60
MAX_ROUNDS = 100


def _match_length(value: Any) -> MatchLength:
    if isinstance(value, str) and plain_word(value) == TRACK:
        return TRACK
    if type(value) is int and value in range(2, MAX_ROUNDS + 1, 2):
        return value
    raise ValueError(f'must be an even number from 2 to {MAX_ROUNDS}, or "{TRACK}"')


def _bare_host(host: str) -> str:
    if re.fullmatch(r"[\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*(%\w+)?", host):
        return host
    raise ValueError('must be a bare name or address, as in "nas.local". The port has its own key')


def _host_pattern(name: str) -> str:
    """Returns the name as a browser sends it: in lower case and in ASCII."""
    if re.fullmatch(r"\*|(\*\.)?([\w-]{1,63}\.)*[\w-]{1,63}\.?", name):
        return name.lower().removesuffix(".").encode("idna").decode()
    raise ValueError('must be a name with no port, as in "board.example.org" or "*.example.org"')


def _topic(topic: str) -> str:
    if re.fullmatch(r"[\w-]+(/[\w-]+)*", topic):
        return topic
    raise ValueError('must be letters, digits, - and _, with / between levels, as in "home/ha"')


def _absolute_path(path: str) -> str:
    if Path(path).is_absolute():
        return path
    raise ValueError("must be a whole path, as the service runs in another directory")


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)
]


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class BoardSection:
    name: Name = socket.gethostname().partition(".")[0][:MAX_NAME_LENGTH] or "pegboard"


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class GameSection:
    """[game]. `players` names a match's two seats, and `levels` and `modes` limit the menu."""

    level: Name | None = None
    mode: Word[Mode] = Mode.SOLO
    rounds: Annotated[MatchLength, PlainValidator(_match_length)] = 2
    players: tuple[Name, Name] = ("Player 1", "Player 2")
    confirm_incomplete: StrictBool = False
    language: Word[Literal["en", "hr", "ca", "sv", "pl"]] = "en"
    levels: Annotated[tuple[Name, ...], Field(max_length=200)] | None = None
    modes: Annotated[tuple[Word[Mode], ...], Field(max_length=200)] | None = None
    hints: StrictBool = True
    hold_ms: Annotated[StrictInt, Field(ge=HOLD_MS, le=5000)] = HOLD_MS
    sleep_minutes: Annotated[StrictInt, Field(ge=1, le=1440)] = 10


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class PlayersSection:
    """[players]: a name for each colour's player."""

    red: Name | None = None
    yellow: Name | None = None
    blue: Name | None = None
    orange: Name | None = None
    purple: Name | None = None
    green: Name | None = None
    brown: Name | None = None
    black: Name | None = None
    grey: Name | None = None
    pink: Name | None = None


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class LevelSection:
    """[levels.NAME]: one of the owner's own levels."""

    pegs: StrictInt = 4
    colours: StrictInt = 6
    rows: StrictInt = 10
    max_repeats: StrictInt | None = None
    empty_holes: Word[EmptyHoles] = EmptyHoles.IGNORED
    keys: Word[KeyRule] = KeyRule.GROUPED

    def level(self, name: str) -> Level:
        repeats = self.pegs if self.max_repeats is None else self.max_repeats
        return Level(name, self.pegs, self.colours, self.rows, repeats, self.empty_holes, self.keys)


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class WebSection:
    """[web]. With no `host`, the command chooses where to listen."""

    host: Text | None = None
    port: Annotated[StrictInt, Field(ge=0, le=65535)] = 8080
    max_viewers: Annotated[StrictInt, Field(ge=1, le=900)] = 256
    allowed_hosts: tuple[Annotated[Text, AfterValidator(_host_pattern)], ...] = ()

    @property
    def host_names(self) -> tuple[str, ...]:
        """The names that the owner has given the board: `allowed_hosts`, and `host`."""
        return (*self.allowed_hosts, self.host.lower()) if self.host else self.allowed_hosts


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class MqttSection:
    """[mqtt]. With no `host`, nothing is published."""

    host: Annotated[Text, AfterValidator(_bare_host)] | None = None
    port: Annotated[StrictInt, Field(ge=1, le=65535)] | None = None
    user: Text | None = None
    password: SecretStr | None = None
    tls: StrictBool = False
    ca_file: Annotated[Text, AfterValidator(_absolute_path)] | None = None
    discovery_prefix: Annotated[Text, AfterValidator(_topic)] = "homeassistant"

    def __post_init__(self) -> None:
        if self.password and not self.user:
            raise ValueError("has a password but no user. Set mqtt.user too")
        if self.ca_file and not self.tls:
            raise ValueError("has a ca_file, which only TLS uses. Set mqtt.tls = true")

    @property
    def port_or_default(self) -> int:
        return self.port or (8883 if self.tls else 1883)

    @property
    def address(self) -> str:
        return f"{self.host} port {self.port_or_default}"
