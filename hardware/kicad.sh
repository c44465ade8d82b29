#!/bin/sh
# Runs a command with KiCad 9 or later: `sh hardware/kicad.sh kicad-cli version`.
# That is the system's KiCad if it is new enough. Otherwise it is Debian 13's, which this installs
# in a folder of its own on first use. The folder needs root, on Debian or Ubuntu.
set -eu

major=$(kicad-cli version 2>/dev/null | cut -d. -f1)
[ "${major:-0}" -ge 9 ] && exec "$@"

if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "No KiCad 9: put its kicad-cli on PATH. Or, on Debian or Ubuntu, run this as root." >&2
    exit 1
fi

root=${PEGBOARD_KICAD:-/var/cache/pegboard-kicad}

if [ ! -x "$root/usr/bin/kicad-cli" ]; then
    echo "Installing KiCad 9 in $root" >&2
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends debootstrap debian-archive-keyring eatmydata
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    # The folder gets its name only once it is whole.
    draft=$root.draft
    rm -rf "$draft"
    eatmydata debootstrap --variant=minbase trixie "$draft" "${mirror:-http://deb.debian.org/debian}"
    printf 'force-unsafe-io\npath-exclude=/usr/share/doc/*\n' >"$draft/etc/dpkg/dpkg.cfg.d/fast"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$draft/usr/sbin/policy-rc.d"
    unshare --mount --mount-proc="$draft/proc" chroot "$draft" \
        apt-get install -y -qq --no-install-recommends kicad kicad-footprints kicad-symbols
    chroot "$draft" apt-get clean
    mv -T "$draft" "$root"
fi >/dev/null

# The command sees only the current directory, so paths must be relative. The mount ends with it.
exec unshare --mount --mount-proc="$root/proc" sh -ec '
    mount --bind . "$0/mnt"
    exec chroot "$0" env -i -C /mnt HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin "$@"
' "$root" "$@"
