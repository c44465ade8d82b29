"""Regenerates the kit: `python -m hardware.kit`, or only some files, as in `... stl sheets`."""

import sys
from argparse import ArgumentParser

from hardware.kit import ROOT, kicad
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.outputs import BOARD_FILES, outputs


def main() -> None:
    parser = ArgumentParser("python -m hardware.kit", description="Regenerates the hardware kit.")
    parser.add_argument("only", nargs="*", help="make only the files whose paths hold these words")
    words = parser.parse_args().only or [""]
    makers = outputs(Dimensions())
    for word in words:
        if not any(word in path for path in makers):
            parser.error(f"no file's path holds {word!r}. Try stl, sheets, parts, pcb or images")
    paths = [path for path in makers if any(word in path for word in words)]
    try:
        if paths & BOARD_FILES.keys():
            kicad.check()
        for path in paths:
            content = makers[path]()
            (ROOT / path).parent.mkdir(exist_ok=True)
            (ROOT / path).write_bytes(content)
            print(f"hardware/{path}", flush=True)
    except kicad.KiCadFailed as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
