"""What can be wrong with a running board. Each word has its problem and its fix in `words`."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pegboard.words import ENGLISH


class FaultCode(StrEnum):
    LEDS_FAILED = auto()
    BUTTONS_FAILED = auto()
    BUTTONS_UNAVAILABLE = auto()
    PAD_MISSING = auto()
    SOUND_FAILED = auto()
    STUCK_BUTTON = auto()
    LINK_LOST = auto()
    LINK_VERSION = auto()
    STORAGE_FULL = auto()
    STORAGE_READ_ONLY = auto()
    STORAGE_STALLED = auto()
    STORAGE_FAILED = auto()
    STORAGE_DAMAGED = auto()
    OTHER_GAMES = auto()
    GAMES_LOST = auto()
    GAME_IN_PLAY_LOST = auto()
    SOLVER_FAILED = auto()
    MQTT_UNREACHABLE = auto()
    MQTT_STALLED = auto()
    MQTT_LOGIN_REFUSED = auto()
    MQTT_VERSION = auto()
    MQTT_TLS_FAILED = auto()
    MQTT_TOPIC_REFUSED = auto()
    POWER_OFF_FAILED = auto()
    BOARD_FAILED = auto()


@dataclass(frozen=True, slots=True)
class Fault:
    """A word to translate, and a detail that is shown as it is: a button, a file or an error."""

    word: FaultCode
    detail: str = ""

    @property
    def problem(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return ENGLISH.say(f"fault.{self.word}.problem") + detail

    def __str__(self) -> str:
        return f"{self.problem}. {ENGLISH.say(f'fault.{self.word}.fix')}"
