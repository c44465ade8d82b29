"""Edits config.txt and cmdline.txt, and undoes those edits without touching the owner's."""

import re

from pegboard.setup.boot_config import BootConfig, Read, family
from pegboard.setup.boot_needs import (
    BUFFER_OPTION,
    buffer_asked_for,
    missing_clock_lines,
    pin_conflicts,
)
from pegboard.setup.build import Build

_BEGIN, _END = "# Begin pegboard. pegboard install --undo removes this.", "# End pegboard."
_DISABLED = "#pegboard-disabled: "
# Without this, the overlay that was loaded last could take a `dtparam` for its own.
_CLOSE_OVERLAY = "dtoverlay="
# If a block's end marker was deleted, the match must not run on into the next block.
_BLOCK = re.compile(rf"(?:\r?\n)?{_BEGIN}(?:(?!{_BEGIN}).)*?{_END}(\r?\n)?", re.S)


def original_config(text: str, path: str, model: str, read: Read) -> BootConfig:
    """config.txt without any earlier edits, as those may be for another wiring."""
    text = config_without(text)
    return BootConfig.of(path, model, lambda name: text if name == path else read(name))


def config_with(text: str, path: str, original: BootConfig, build: Build) -> str:
    """Comments out the overlays that are in the way, and adds a block for all else."""
    lines = config_without(text).split("\n")
    for conflict in pin_conflicts(original, build):
        if (line := conflict.line) and line.file == path and conflict.off_switch is None:
            lines[line.number - 1] = _DISABLED + lines[line.number - 1]
    added = _added_lines(original, build)
    block = ["", _BEGIN, "[all]", *added, _END, ""] if added else []
    return "\n".join(lines) + ("\r\n" if "\r\n" in text else "\n").join(block)


def config_without(text: str) -> str:
    def replacement(block: re.Match[str]) -> str:
        # Lines that were added after the block rely on its closing [all].
        end = block[1] or ""
        return f"{end}[all]{end}" if text[block.end() :].strip() else ""

    return _BLOCK.sub(replacement, text).replace(_DISABLED, "")


def cmdline_with(text: str, build: Build) -> str:
    spi = build.needs.spi
    if spi is None or buffer_asked_for(text) >= spi.buffer_bytes:
        return text
    return _with_buffer(text, spi.buffer_bytes)


def cmdline_without(text: str, backup: str) -> str:
    return _with_buffer(text, buffer_asked_for(backup))


def _added_lines(config: BootConfig, build: Build) -> list[str]:
    switches = (conflict.off_switch for conflict in pin_conflicts(config, build))
    lines = list(dict.fromkeys(filter(None, switches)))
    if build.needs.hardware_pwm and config.switched_on("audio"):
        lines.append("dtparam=audio=off")
    if build.uses_spi and not config.switched_on("spi"):
        lines.append("dtparam=spi=on")
    present = set(map(str, config.overlays))
    lines += [line for line in build.overlays if line not in present]
    if build.uses_spi and (clock := missing_clock_lines(config, config.model)):
        # The card may be moved to another model, which this clock would not suit.
        lines += [f"[{family(config.model)}]", *clock, "[all]"]
    return [_CLOSE_OVERLAY, *lines] if lines and not _would_hide_a_hat(config) else lines


def _would_hide_a_hat(config: BootConfig) -> bool:
    """Says whether an empty overlay here would stop a HAT's.

    An empty `dtoverlay=` does that if it is the file's first `dtoverlay` or `dtparam` line.
    """
    keys = {line.key for line in config.lines}
    return bool(keys) and not keys & {"dtoverlay", "dtparam"}


def _with_buffer(text: str, size: int) -> str:
    """Sets `spidev.bufsiz` on the first line, which alone is read. Size 0 removes it."""
    option = f"spidev.bufsiz={size}"
    if not size:
        return re.sub(rf" ?{BUFFER_OPTION.pattern}", "", text)
    if BUFFER_OPTION.search(text):
        return BUFFER_OPTION.sub(option, text)
    return re.sub(r"[^\r\n]*", lambda line: f"{line[0]} {option}", text, count=1)
