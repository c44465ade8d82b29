"""Builds the images of the guest's SD cards.

Fetching and compiling the dependencies would be slow under emulation, and needs a network, so that
much of an install is done here in a chroot. The checks do the rest in the guest.
"""

import io
import re
import shutil
import sys
import tarfile
import tomllib
from functools import cache
from pathlib import Path

from tests.linux.system import GUEST_FILES, cached, debian, inside, run

ROOT = Path(__file__).parents[2]
RELEASED = "1418d91"
CHECKOUT = "/home/maker/pegboard"
INSTALL_SCRIPT = "controller/install.sh"

_BOOT_FILES = (GUEST_FILES / "config.txt", GUEST_FILES / "cmdline.txt")
_PYTHON = "3.13"
_PLATFORMS = ("manylinux2014", "manylinux_2_17", "manylinux_2_27", "manylinux_2_28")
_SOURCE_ONLY = ("evdev", "rpi_ws281x", "spidev")
_INSTALLED_FROM = (
    "pyproject.toml",
    "constraints.txt",
    "README.md",
    "controller",
    "sim",
    "firmware",
)
# Nothing here bears on the board, and each would cost every boot some time.
_MASKED = (
    "getty.target apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer fstrim.timer "
    "systemd-tmpfiles-clean.timer systemd-udev-trigger.service ldconfig.service "
    "dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount "
    "sys-fs-fuse-connections.mount modprobe@.service systemd-binfmt.service "
    "systemd-journal-catalog-update.service"
)
# Announces the Pi's devices to udev, and spares it the hundreds that a PC has.
_COLDPLUG = """\
[Unit]
DefaultDependencies=no
After=systemd-udevd-kernel.socket systemd-udevd-control.socket
Before=sysinit.target

[Service]
Type=oneshot
ExecStart=udevadm trigger --action=add -s gpio -s spidev -s pwm -s block
ExecStart=udevadm trigger --action=add /dev/gpiomem
"""


def new_card():
    """A card on which the install command has been run with --no-service."""
    return cached(_build_new_card, *_card_inputs(), ROOT / INSTALL_SCRIPT)


def released_card():
    """A card on which the released commit has been installed, by its own install command."""
    return cached(_build_released_card, *_card_inputs(), RELEASED, _system_packages())


@cache
def working_tree():
    """What an install reads of the checkout, committed or not, as a tar archive."""
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = run(*listing, *_INSTALLED_FROM, cwd=ROOT, capture_output=True, text=True).stdout
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name in sorted(name for name in names.split("\0") if (ROOT / name).is_file()):
            entry, content = tarfile.TarInfo(name), (ROOT / name).read_bytes()
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return archive.getvalue()


def pinned_versions():
    pins = re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.M)
    return {plain_name(name): version for name, version in pins}


def plain_name(package):
    return package.lower().replace("-", "_")


def _card_inputs():
    return debian(), _package_names(), _MASKED, _COLDPLUG, _prepare, _pack, *_BOOT_FILES


def _system_packages():
    return re.search(r'^PACKAGES="(.*)"', (ROOT / INSTALL_SCRIPT).read_text(), re.M)[1]


def _package_names():
    """A new pin of a tool that only developers use changes none of these, and so no card."""
    return sorted(path.name for path in _packages().iterdir())


def _packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    needs = [*project["dependencies"], *extras["pi"], *extras["pico"], "hatchling", "setuptools"]
    wheels = [need for need in needs if not need.startswith(_SOURCE_ONLY)]

    def _build_packages(folder):
        pip = (sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder)
        pinned = (*pip, "--constraint", ROOT / "constraints.txt")
        platforms = [f"--platform={name}_x86_64" for name in _PLATFORMS]
        run(*pinned, "--only-binary=:all:", f"--python-version={_PYTHON}", *platforms, *wheels)
        run(*pinned, "--no-deps", f"--no-binary={','.join(_SOURCE_ONLY)}", *_SOURCE_ONLY)

    return cached(_build_packages, wheels, _SOURCE_ONLY, pinned_versions())


def _build_new_card(folder):
    root = _prepare(folder, working_tree())
    inside(root, f"sh {CHECKOUT}/{INSTALL_SCRIPT} --no-service")
    inside(root, "/opt/pegboard/bin/pip wheel --quiet --wheel-dir /opt/packages evdev")
    _pack(folder)


def _build_released_card(folder):
    root = _prepare(folder, run("git", "archive", RELEASED, cwd=ROOT, capture_output=True).stdout)
    # The card has only the packages that the working tree pins, so the release's pins are emptied.
    inside(root, f": > {CHECKOUT}/constraints.txt; sh {CHECKOUT}/{INSTALL_SCRIPT} --no-service")
    # The upgrade runs in the guest, which could not fetch what the release did without.
    inside(root, f"apt-get install -y -qq --no-install-recommends {_system_packages()}")
    _pack(folder)


def _prepare(folder, checkout):
    """Debian, with a user, the checkout, and a folder of packages in place of PyPI."""
    root = folder / "root"
    run("cp", "--archive", "--reflink=auto", debian() / "root", root)
    shutil.copytree(_packages(), root / "opt/packages")
    files = {
        "etc/pip.conf": "[global]\nno-index = true\nfind-links = /opt/packages\n",
        "etc/fstab": "/dev/vdb /boot/firmware vfat defaults 0 0\n",
        "etc/hostname": "raspberrypi\n",
        "etc/sudoers.d/maker": "maker ALL=(ALL) NOPASSWD: ALL\n",
        "etc/systemd/system/coldplug.service": _COLDPLUG,
    }
    for name, text in files.items():
        (root / name).write_text(text)
    (root / "tmp/checkout.tar").write_bytes(checkout)
    inside(
        root,
        f"""
        groupadd --system gpio
        groupadd --system spi
        useradd --create-home --groups sudo,gpio,spi,dialout maker
        mkdir /boot/firmware {CHECKOUT}
        tar -xf /tmp/checkout.tar -C {CHECKOUT}
        chown -R maker: {CHECKOUT}
        systemctl --quiet mask {_MASKED}
        systemctl --quiet add-wants sysinit.target coldplug.service
        systemd-machine-id-setup
        """,
    )
    return root


def _pack(folder):
    """Makes `root.img` and `boot.img`, the card's two partitions."""
    root, boot = folder / "root", folder / "boot.img"
    (root / "etc/resolv.conf").write_text("")
    (root / "etc/hosts").write_text("127.0.0.1 localhost raspberrypi\n")
    inside(
        root,
        """
        apt-get clean
        rm -rf /tmp/* /usr/src/* /boot/vmlinuz* /usr/sbin/policy-rc.d /var/lib/apt/lists/*
        rm -r /lib/modules/*/kernel/drivers /lib/modules/*/kernel/net /lib/modules/*/kernel/sound
        /usr/lib/systemd/systemd-update-done
        """,
    )
    eager = "lazy_itable_init=0,lazy_journal_init=0"
    run("mkfs.ext4", "-q", "-E", eager, "-d", root, folder / "root.img", "2G")
    run("mkfs.vfat", "-C", boot, 8192, capture_output=True)
    run("mcopy", "-i", boot, *_BOOT_FILES, "::")
    shutil.rmtree(root)
