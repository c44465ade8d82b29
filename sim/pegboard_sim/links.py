"""The build that the simulator wires up, from the settings and `--link`."""

from dataclasses import fields, replace
from typing import Any

from pegboard.config import Settings
from pegboard.devices.chain import ChainSection
from pegboard.devices.sections import SINGLE_BUTTONS, LedsSection
from pegboard.devices.switches import SwitchesSection
from pegboard.engine import MAX_COLOURS
from pegboard.errors import InputError
from pegboard.play.controls import COLOURS, SLOTS, Control, Scheme
from pegboard_sim.twins.registry import TWINS


def simulated_build(settings: Settings, on_pico: bool | None = None) -> Settings:
    """Pin numbers mean nothing on the other kind of board, so there the usual ones are taken."""
    if on_pico is not None:
        usual = Settings.model_validate({"leds": {"driver": "serial"} if on_pico else {}})
        has_link = (settings.leds.driver == "serial") == on_pico
        if not has_link or settings.buttons.driver != usual.buttons.driver:
            settings = _rewired(settings, usual)
    return with_spare_piezo(with_spare_encoder(settings))


def with_spare_encoder(settings: Settings) -> Settings:
    """Adds an encoder for scripts to turn, unless that would change what the build can play."""
    buttons, spare = settings.buttons, TWINS[settings.buttons.driver].spare_encoder
    is_whole_kit = buttons.scheme is Scheme.FULL and len(buttons.colours) == MAX_COLOURS
    if not spare or buttons.encoder or not is_whole_kit:
        return settings
    return _unless_clash(settings, buttons=replace(buttons, encoder=spare)) or settings


def has_own_knob(settings: Settings) -> bool:
    """Whether the build has an encoder of its own. The spare one is only for scripts."""
    without = settings.model_copy(update={"buttons": replace(settings.buttons, encoder=None)})
    spare = with_spare_encoder(without).buttons.encoder
    return settings.buttons.keypad.has_encoder and not (spare and spare == settings.buttons.encoder)


def with_spare_piezo(settings: Settings) -> Settings:
    """Adds a piezo, so that the simulator has sound, if the build has none and a pin to spare."""
    pins = TWINS[settings.buzzer.driver].spare_piezo_pins if settings.buzzer.pin is None else ()
    builds = (_unless_clash(settings, buzzer=replace(settings.buzzer, pin=pin)) for pin in pins)
    return next(filter(None, builds), settings)


def _unless_clash(settings: Settings, **tables: Any) -> Settings | None:
    changed = settings.model_copy(update=tables)
    places = [(pin.header, pin.number) for pin in changed.needs.pins]
    return changed if len(set(places)) == len(places) else None


def _rewired(settings: Settings, usual: Settings) -> Settings:
    """Moves every part to the devices of `usual`, and to its pins."""
    own = settings.leds
    shared = fields(ChainSection if isinstance(own, ChainSection) else LedsSection)
    panel = {
        key.name: getattr(own, key.name) for key in shared if key.name not in ("driver", "pin")
    }
    buttons = _rewired_buttons(settings, usual)
    tables = {"buttons": buttons, "leds": replace(usual.leds, **panel), "buzzer": usual.buzzer}
    return settings.model_copy(update=tables)


def _rewired_buttons(settings: Settings, usual: Settings) -> object:
    own, kit = settings.buttons, usual.buttons.pins
    controls = own.keypad.buttons
    if own.encoder:
        # An encoder takes the pins of the last two colours, which it makes needless.
        controls = tuple(control for control in controls if control not in COLOURS[-2:])
    spare = [kit[control] for control in Control if control in kit and control not in controls]
    spare.sort(key=lambda pin: pin in usual.buttons.colours)
    try:
        encoder = (spare.pop(-2), spare.pop()) if own.encoder else None
        pins = {control: kit[control] if control in kit else spare.pop() for control in controls}
    except IndexError:
        raise InputError(
            "--link: the usual pins are too few for this build. Leave it out."
        ) from None
    keys: dict[str, Any] = {str(control): pins.get(control) for control in SINGLE_BUTTONS}
    if isinstance(own, SwitchesSection):
        keys["encoder_half_step"] = own.encoder_half_step
        keys["encoder_quarter_step"] = own.encoder_quarter_step
    return replace(
        usual.buttons,
        scheme=own.keypad.scheme,
        slots=tuple(pins[slot] for slot in SLOTS if slot in pins),
        colours=tuple(pins[colour] for colour in COLOURS if colour in pins),
        encoder=encoder,
        **keys,
    )
