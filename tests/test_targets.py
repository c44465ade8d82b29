"""`make test` is harmless, and .ci/run runs every test that it leaves out."""

import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.conftest import collect_ignore

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


def commands(*targets):
    """What make would run for these targets in a fresh clone, each as a list of words."""
    dry_run = ["make", "--dry-run", "--always-make", "--silent", "PYTHON=python3", *targets]
    printed = subprocess.check_output([*dry_run, "FLAGS="], cwd=ROOT, text=True)
    return [shlex.split(line) for line in printed.replace("\\\n", "").splitlines()]


def pytest_runs(*targets):
    return [words for words in commands(*targets) if words[0] == ".venv/bin/pytest"]


def test_make_test_runs_nothing_from_outside_the_venv_and_brings_no_kit():
    run = commands("test")
    outside = [words for words in run if not words[0].startswith((".venv/", "echo", "touch"))]

    assert outside == [["python3", "-m", "venv", ".venv"]]
    assert [words for words in run if "hardware/requirements.txt" in words] == []


def test_each_group_that_make_test_leaves_out_is_named_and_runs_once_in_ci():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    markers = [line.split(":")[0] for line in project["tool"]["pytest"]["ini_options"]["markers"]]
    in_ci = re.findall(r"^make (\S+)$", (ROOT / ".ci/run").read_text("utf-8"), re.MULTILINE)
    named = re.findall(r"make (\S+-test)", " ".join(map(" ".join, commands("test"))))

    (core,) = pytest_runs("test")
    groups = [words[-1] for words in pytest_runs(*named)]

    assert core[-1] == f"not ({' or '.join(markers)})"
    assert sorted(groups) == sorted(
        [*markers, *(f"tests/{folder}" for folder in [*collect_ignore, "pico"])]
    )
    assert sorted(in_ci) == sorted(["test", "lint", *named])
