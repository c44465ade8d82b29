"""`pegboard controls`."""

from typing import TYPE_CHECKING

from pegboard.cli.options import ConfigOption, PresetOption, read_preset, read_settings

if TYPE_CHECKING:
    from pegboard.devices.base import KeyChart
    from pegboard.play.controls import Keypad
    from pegboard.words.language import Words


def controls(config: ConfigOption = None, preset: PresetOption = None) -> None:
    """Print what this build's buttons do, in the language of the settings."""
    from pegboard.devices.host import Host
    from pegboard.words import words_for

    chosen = read_preset(preset, None, config)
    settings = chosen.settings if chosen else read_settings(config)
    words = words_for(settings.game.language)
    charts = [chart for device in settings.devices for chart in device.key_charts(Host())]
    if not charts:
        _print_gestures(settings.buttons.keypad, words)
    for number, chart in enumerate(charts):
        print(end="\n" if number else "")
        _print_keys(chart, words)
        _print_gestures(chart.keypad, words)


def _print_keys(chart: "KeyChart", words: "Words") -> None:
    from pegboard.view.gestures import name_of

    lines = {words.translate(name_of(control)): keys for control, keys in chart.keys.items()}
    if chart.turning_keys:
        lines[words.say("gesture.turn")] = chart.turning_keys
    width = max(map(len, lines))
    print(chart.device if isinstance(chart.device, str) else words.translate(chart.device))
    for name, keys in lines.items():
        print(f"  {name:{width}}  {', '.join(keys)}")
    print()


def _print_gestures(keypad: "Keypad", words: "Words") -> None:
    from pegboard.view.gestures import gestures_of

    found, say = gestures_of(keypad), words.translate
    width = max(len(say(line.gesture)) for group in found.groups for line in group.gestures)
    for group in found.groups:
        print(say(group.title))
        for line in group.gestures:
            print(f"  {say(line.gesture):{width}}  {say(line.effect)}")
    print("", *map(say, found.notes), sep="\n")
