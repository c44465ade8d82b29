import csv
import re
import sys

import pytest

from hardware.kit import ROOT, kicad, parts
from hardware.kit.__main__ import main
from hardware.kit.builds import Build, Host, kit_settings
from hardware.kit.enclosure.dimensions import Dimensions
from hardware.kit.outputs import outputs, texts
from pegboard.config import parse_settings

GUIDE = "\n".join(page.read_text("utf-8") for page in sorted(ROOT.glob("*.md")))


def test_committed_lists_and_tables_are_current():
    stale = [
        path
        for path, make in texts().items()
        if (ROOT / path).read_text("utf-8") != make().decode()
    ]

    assert stale == [], "run make hardware"


def test_guide_shows_every_generated_file_and_links_to_no_missing_one():
    links = set(re.findall(r"\]\((?!\.\./)([^)#]+)", GUIDE))
    generated = {path for path in outputs(Dimensions()) if not path.endswith(".md")}

    assert generated - links == set()
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_settings_in_the_guide_are_the_kits():
    (pico,) = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    encoders = re.findall(r"`encoder = (.*?)`", GUIDE)

    assert parse_settings(pico) == kit_settings(Host.PICO)
    assert encoders == [
        str(list(kit_settings(host).buttons.colours[:2])) for host in (Host.ZERO, Host.PICO)
    ]


@pytest.mark.parametrize("host", Host)
def test_bill_of_materials_has_every_part_and_pays_for_whole_packs(host):
    with (ROOT / parts.FILES[host]).open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if int(row["needed"])]
    paid = [float(row["estimated EUR"]) for row in rows]

    assert sorted(ref for row in rows for ref in row["ref"].split()) == sorted(
        part.ref for part in Build(host).parts
    )
    for row, euros in zip(rows, paid, strict=True):
        packs, pack = euros / float(row["estimated EUR a pack"]), int(row["in a pack"])
        assert packs == pytest.approx(round(packs))
        assert 0 <= round(packs) * pack - int(row["needed"]) < pack
    assert sum(paid) == pytest.approx(parts.estimated_euros(Build(host)))


def test_sizes_to_measure_are_quoted_at_their_defaults():
    quoted = re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", GUIDE, re.MULTILINE)

    assert quoted
    assert [(name, getattr(Dimensions(), name)) for name, _ in quoted] == [
        (name, float(value)) for name, value in quoted
    ]


def test_asking_for_an_unknown_file_names_some_that_exist(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["kit", "router"])

    with pytest.raises(SystemExit):
        main()

    assert "no file's path holds 'router'. Try stl" in capsys.readouterr().err


def test_a_failed_check_is_reported_before_anything_is_written(monkeypatch, tmp_path):
    (tmp_path / "kicad.sh").write_text("echo 'No KiCad 9' >&2; exit 1")
    monkeypatch.setattr(sys, "argv", ["kit"])
    monkeypatch.setattr("hardware.kit.__main__.ROOT", tmp_path)
    monkeypatch.setattr(kicad, "ROOT", tmp_path)

    with pytest.raises(SystemExit, match="No KiCad 9"):
        main()

    assert [path.name for path in tmp_path.iterdir()] == ["kicad.sh"]
