"""`pegboard controls`."""

from pegboard.cli.options import ConfigOption, read_settings


def controls(config: ConfigOption = None) -> None:
    """Print what this build's buttons do, in the language of the settings."""
    from pegboard.view.gestures import gestures_of
    from pegboard.words import words_for

    settings = read_settings(config)
    found = gestures_of(settings.play_config.keypad)
    say = words_for(settings.game.language).translate
    width = max(len(say(line.gesture)) for group in found.groups for line in group.gestures)
    for group in found.groups:
        print(say(group.title))
        for line in group.gestures:
            print(f"  {say(line.gesture):{width}}  {say(line.effect)}")
    print("", *map(say, found.notes), sep="\n")
