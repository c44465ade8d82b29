"""Builds the guest's Debian and its kernel modules, in a cache outside the repository.

Each result is a folder named after a digest of all that went into it, so a change rebuilds only
what depends on it. Building needs root, for debootstrap and chroot.
"""

import fcntl
import hashlib
import inspect
import lzma
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

CACHE = Path(os.environ.get("PEGBOARD_LINUX_CACHE", "/var/cache/pegboard-linux-test"))
GUEST_FILES = Path(__file__).parent / "in_guest"

SUITE = "trixie"
# Those that matter here of the packages on a new Raspberry Pi OS Lite card.
PACKAGES = "systemd systemd-sysv libpam-systemd udev dbus kmod sudo procps python3 ca-certificates"
BUILD_TOOLS = "gcc libc6-dev make xz-utils busybox-static linux-headers-amd64"
# Debian's kernel is built without gpio-sim, so that comes from the kernel's source.
KERNEL_SOURCES = (
    "drivers/gpio/gpio-sim.c",
    "drivers/gpio/gpiolib.h",
    "kernel/irq/irq_sim.c",
)
EARLY_MODULES = (
    "configfs virtio_pci virtio_blk virtio_console virtio-rng crc32c_generic ext4 evdev uinput"
)
EARLY_FILES = [GUEST_FILES / name for name in ("init", "agent.py", "agent.service")]


def run(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, **options)


def inside(root, script):
    """Runs a shell script in `root`. Its mounts are private, and end with it."""
    environment = ["PATH=/usr/local/bin:/usr/sbin:/usr/bin", "HOME=/root", "LANG=C.UTF-8"]
    environment.append("DEBIAN_FRONTEND=noninteractive")
    chroot = ["unshare", "--mount", f"--mount-proc={root}/proc", "chroot", root]
    run(*chroot, "env", "-i", *environment, "sh", "-ec", script)


def cached(build, *inputs):
    """The folder that `build(folder)` filled, for its present source and these inputs."""
    digest = hashlib.sha256(b"\0".join(map(_content, (build, *inputs)))).hexdigest()
    name = build.__name__.removeprefix("_build_")
    folder = CACHE / f"{name}-{digest[:12]}"
    with _lock(name):
        if not folder.exists():
            print(f"Building {folder}", flush=True)
            for outdated in CACHE.glob(f"{name}-*"):
                shutil.rmtree(outdated)
            draft = CACHE / f"{name}-draft"
            draft.mkdir()
            build(draft)
            draft.rename(folder)
    return folder


def debian():
    """`root` is the system, `source` the kernel files that it lacks."""
    return cached(_build_debian, SUITE, PACKAGES, BUILD_TOOLS, KERNEL_SOURCES)


def kernel():
    """`vmlinuz`, and in `early` the modules that make a PC look like a Pi."""
    return cached(_build_kernel, debian(), EARLY_MODULES, GUEST_FILES / "fake_pi.c")


def initrd():
    return cached(_build_initrd, kernel(), *EARLY_FILES) / "initrd"


def _build_debian(folder):
    root = folder / "root"
    run("eatmydata", "debootstrap", "--variant=minbase", SUITE, root, _debian_mirror())
    (root / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")
    (root / "usr/sbin/policy-rc.d").chmod(0o755)
    (root / "etc/dpkg/dpkg.cfg.d/fast").write_text(
        "force-unsafe-io\npath-exclude=/usr/share/doc/*\n"
    )
    inside(
        root,
        f"""
        dpkg-divert --rename --add /usr/sbin/update-initramfs
        ln -s /bin/true /usr/sbin/update-initramfs
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends {PACKAGES} {BUILD_TOOLS} linux-image-amd64
        apt-get clean
        cd /tmp
        apt-get download linux-source-$(ls /lib/modules | cut -d. -f1,2)
        mkdir /source
        dpkg-deb --fsys-tarfile linux-source*.deb | tar -xO --wildcards '*/linux-source-*.tar.xz' |
            tar -xJ -C /source --wildcards --transform 's,.*/,,' \
                {" ".join(f"'*/{name}'" for name in KERNEL_SOURCES)}
        rm linux-source*.deb
        """,
    )
    (root / "source").rename(folder / "source")


def _build_kernel(folder):
    root = debian() / "root"
    (version,) = (path.name for path in (root / "lib/modules").iterdir())
    work = root / "tmp/kernel"
    shutil.rmtree(work, ignore_errors=True)
    shutil.copytree(debian() / "source", work)
    shutil.copy(GUEST_FILES / "fake_pi.c", work)
    _make_loadable(work / "irq_sim.c")
    (work / "Kbuild").write_text("obj-m := irq_sim.o gpio-sim.o fake_pi.o\n")
    inside(
        root,
        f"""
        cd /tmp/kernel
        make -s -C /lib/modules/{version}/build M=$PWD modules
        strip --strip-debug *.ko
        modprobe -S {version} -a --show-depends {EARLY_MODULES} |
            awk '/^insmod/ && !seen[$2]++ {{print $2}}' > order
        """,
    )
    stock = [root / name.lstrip("/") for name in (work / "order").read_text().split()]
    modules = [lzma.decompress(path.read_bytes()) for path in stock]
    modules += [(work / name).read_bytes() for name in ("irq_sim.ko", "gpio-sim.ko")]
    (folder / "early/modules").mkdir(parents=True)
    for number, module in enumerate(modules):
        (folder / f"early/modules/{number:02}.ko").write_bytes(module)
    shutil.copy(work / "fake_pi.ko", folder / "early")
    shutil.copy(root / "usr/bin/busybox", folder / "early")
    shutil.copy(root / f"boot/vmlinuz-{version}", folder / "vmlinuz")
    shutil.rmtree(work)


def _build_initrd(folder):
    files = shutil.copytree(kernel() / "early", folder / "files")
    for path in EARLY_FILES:
        shutil.copy(path, files)
    run("sh", "-ec", "find . | ./busybox cpio -o -H newc > ../initrd", cwd=files)


def _make_loadable(irq_sim):
    """The simulated interrupts are meant to be built in, and call what no module may."""
    text = irq_sim.read_text()
    text = text.replace("handle_simple_irq(irq_to_desc(irqnum))", "generic_handle_irq(irqnum)")
    irq_sim.write_text(f'#include <linux/module.h>\n{text}\nMODULE_LICENSE("GPL");\n')


def _debian_mirror():
    query = ("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    known = run(*query, capture_output=True, text=True).stdout.split()
    return known[0] if known else "http://deb.debian.org/debian"


def _content(thing):
    if isinstance(thing, Path) and thing.is_file():
        return thing.read_bytes()
    if isinstance(thing, bytes):
        return thing
    return (inspect.getsource(thing) if callable(thing) else str(thing)).encode()


@contextmanager
def _lock(name):
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
