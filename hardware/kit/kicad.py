"""Has KiCad make the files that come from the schematic and the circuit board."""

import io
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware.kit import ROOT

PARTS_LIST_TOOL = "InteractiveHtmlBom==2.12.0"

_BOARD = "pegboard.kicad_pcb"
_LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.Paste,B.Paste,F.SilkS,B.SilkS,Edge.Cuts"
_DATED_LINE = re.compile(
    rb"^.*(CreationDate|GenerationSoftware|Created by KiCad|DRILL file).*\n", re.MULTILINE
)


class KiCadFailed(Exception):
    pass


def check() -> None:
    """Raises `KiCadFailed`, with the report, if the schematic or the board breaks a rule."""
    _run(ROOT, "sh check.sh")


def gerbers() -> bytes:
    """Gives the zip for a board house, with no dates, so that only a change changes it."""
    files = _made(
        f"kicad-cli pcb export gerbers -o out/ --layers {_LAYERS} --use-drill-file-origin {_BOARD}",
        f"kicad-cli pcb export drill -o out/ --drill-origin plot --excellon-separate-th {_BOARD}",
    )
    del files["pegboard-job.gbrjob"]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            undated = _DATED_LINE.sub(b"", content)
            archive.writestr(zipfile.ZipInfo(name), undated, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def placement() -> bytes:
    options = "--format csv --units mm --use-drill-file-origin --exclude-dnp"
    return _made(f"kicad-cli pcb export pos -o out/pos.csv {options} {_BOARD}")["pos.csv"]


def schematic() -> bytes:
    options = "--no-background-color --exclude-pdf-property-popups"
    return _made(f"kicad-cli sch export pdf -o out/sch.pdf {options} pegboard.kicad_sch")["sch.pdf"]


def picture(side: str) -> bytes:
    options = f"--side {side} --width 1800 --height 920 --zoom 1.9"
    return _made(f"kicad-cli pcb render -o out/side.png {options} {_BOARD}")["side.png"]


def parts_list() -> bytes:
    """Gives a page that shows where each part goes. Its tool must run on KiCad's own Python."""
    command = (
        "env INTERACTIVE_HTML_BOM_NO_DISPLAY=1 python3 "
        "tools/InteractiveHtmlBom/generate_interactive_bom.py --no-browser --dest-dir out "
        "--highlight-pin1 selected --checkboxes Placed --group-fields 'MPN,Only for' "
        f"--show-fields 'Description,MPN,Only for' --extra-data-file {_BOARD} {_BOARD}"
    )
    return _made(command, tool=PARTS_LIST_TOOL)["ibom.html"]


def _made(*commands: str, tool: str | None = None) -> dict[str, bytes]:
    """Runs commands on a copy of the project, and gives the files that they put in `out`."""
    with TemporaryDirectory() as name:
        folder = Path(shutil.copytree(ROOT / "pcb", name, dirs_exist_ok=True))
        (folder / "out").mkdir()
        if tool:
            install = ["pip", "install", "--quiet", "--no-deps", "--target", "tools", tool]
            subprocess.run([sys.executable, "-m", *install], cwd=folder, check=True)
        for command in commands:
            _run(folder, command)
        return {file.name: file.read_bytes() for file in (folder / "out").iterdir()}


def _run(folder: Path, command: str) -> None:
    words = ["sh", str(ROOT / "kicad.sh"), *shlex.split(command)]
    done = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise KiCadFailed(done.stdout + done.stderr)
