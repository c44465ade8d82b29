"""The steps that install the Debian packages and Python libraries that the board lacks."""

import shlex
from collections.abc import Iterator

from pegboard.devices.needs import Needs
from pegboard.setup.install.steps import Run, Step, TryNumpy
from pegboard.setup.machine import Machine

# A Pi Zero compiles for minutes, and a new card may be busy with its own first updates.
_SECONDS = 3600
_APT_INSTALL = (
    "env DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends "
    "--option DPkg::Lock::Timeout=300"
)


def software_steps(machine: Machine, needs: Needs) -> Iterator[Step]:
    libraries = [each for each in needs.libraries if not machine.has_module(each.module)]
    build_tools = (name for each in libraries for name in each.built_with)
    wanted = [*machine.numpy_packages, *needs.packages, *build_tools]
    if packages := [name for name in dict.fromkeys(wanted) if _lacks_package(machine, name)]:
        yield Run("apt-get update --quiet", _SECONDS)
        yield Run(f"{_APT_INSTALL} {' '.join(packages)}", _SECONDS)
    if libraries:
        pip = (machine.python, "-I", "-m", "pip", "install", "--quiet")
        yield Run(shlex.join([*pip, *(each.requirement for each in libraries)]), _SECONDS)
    yield TryNumpy()


def _lacks_package(machine: Machine, name: str) -> bool:
    """Without dpkg nothing can be known or installed, so nothing is lacking."""
    done = machine.run("dpkg-query", "--show", "--showformat", "${db:Status-Status}", name)
    return done.returncode != 127 and done.stdout != "installed"
