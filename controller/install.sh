#!/bin/sh
# Installs or upgrades Pegboard from this checkout, on Raspberry Pi OS or Debian: the system's
# packages, the program in its tested versions, and then the service. It is safe to run again.
set -eu

VENV=/opt/pegboard
COMMAND=/usr/local/bin/pegboard
# polkit lets the menu power off, Avahi gives the page its .local name, and libnss-mdns finds other
# machines by theirs. pegboard install adds what numpy and the chosen devices need.
PACKAGES="python3-venv polkitd avahi-daemon libnss-mdns"
USAGE="Usage: sudo sh $0 [--preset NAME [--wled HOST] | --config FILE | --no-service]

  --preset NAME  A ready-made build: kit, sense-hat, wled, breadboard, knob or classic
  --wled HOST    The wled preset's matrix
  --config FILE  Settings to copy for the service
  --no-service   Install the pegboard command, and stop before pegboard install"

stop() {
    printf '%s\n' "$2" >&2
    exit "$1"
}

is_installed() {
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

install_packages() {
    missing=$(for package in $PACKAGES; do is_installed "$package" || echo "$package"; done)
    [ -n "$missing" ] || return 0
    echo "Installing the system's packages:" $missing
    # A new card may be busy with its own first updates.
    apt-get update --quiet &&
        DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends \
            --option DPkg::Lock::Timeout=300 $missing
}

install_program() {
    echo "Installing Pegboard in $VENV. On a Pi this takes some minutes."
    # A venv loses its pip when its making is cut short, or the system moves to a newer Python.
    if ! "$VENV/bin/python" -I -c "import pip" 2>/dev/null; then
        /usr/bin/python3 -m venv --clear "$VENV" || return
    fi
    # What is there already, such as the devices' libraries, moves to its tested version too.
    present=$("$VENV/bin/python" -I -m pip list --disable-pip-version-check --format freeze |
        sed '/^pegboard==/d; s/==.*//')
    # pip fetches and builds everything before it replaces anything. /tmp may be in memory.
    (cd "$checkout" && TMPDIR=/var/tmp "$VENV/bin/python" -I -m pip install --quiet \
        --disable-pip-version-check --constraint constraints.txt ".[pico]" $present) &&
        ln -sfn "$VENV/bin/pegboard" "$COMMAND" &&
        sync
}

read_flags() {
    while [ $# -gt 0 ]; do
        case $1 in
            *=*) flag=${1%%=*} value=${1#*=} && shift ;;
            *) flag=$1 value=${2-} && shift $(($# > 1 ? 2 : 1)) ;;
        esac
        case $flag:$value in
            --config:?*) config=$value ;;
            --preset:?*) preset=$value ;;
            --wled:?*) wled=$value ;;
            *) stop 2 "$USAGE" ;;
        esac
    done
}

config= preset= wled=
case "$#:${1-}" in
    1:--no-service) ;;
    1:-h | 1:--help) echo "$USAGE" && exit ;;
    *) read_flags "$@" ;;
esac
checkout=$(dirname "$(dirname "$(readlink -f "$0")")")

[ -z "$config" ] || [ -z "$preset$wled" ] || stop 2 "Give --config or a preset, and not both."
[ -z "$wled" ] || [ "${preset:-wled}" = wled ] || stop 2 "--wled is for --preset wled."
[ -z "$config" ] || [ -f "$config" ] || stop 2 "There is no file $config."
[ -f "$checkout/constraints.txt" ] ||
    stop 1 "This script installs the checkout that it lies in. Run it from a whole copy."
[ -z "$preset" ] || [ -f "$checkout/controller/pegboard/config/presets/$preset.toml" ] ||
    stop 2 "There is no preset $preset. $USAGE"
command -v apt-get >/dev/null ||
    stop 1 "This script is for Raspberry Pi OS and Debian. For other systems, see docs/install.md."
[ "$(id -u)" = 0 ] || stop 1 "Only root may install. Run sudo sh $0${*:+ $*}"
[ ! -x /usr/bin/python3 ] || /usr/bin/python3 -c "import sys; exit(sys.version_info < (3, 11))" ||
    stop 1 "Pegboard needs Python 3.11 or later. Use Raspberry Pi OS bookworm or later."
case "$checkout/" in
    "$VENV"/*) stop 1 "$VENV is for the installed program. Move this checkout to ~/pegboard." ;;
esac
[ -f "$VENV/pyvenv.cfg" ] || [ -z "$(ls -A "$VENV" 2>/dev/null)" ] ||
    stop 1 "$VENV holds something other than a venv. Move it away first."

# The service runs as a user of its own, who must be able to read the program.
umask 022
AGAIN="Check the network and the free space, and run this command again."
install_packages || stop 1 "The system's packages could not be installed. $AGAIN"
install_program || stop 1 "Pegboard could not be installed. $AGAIN"

# The devices' libraries come in their tested versions too. As a URL, the path may hold spaces.
PIP_CONSTRAINT=$("$VENV/bin/python" -I -c \
    "import pathlib, sys; print(pathlib.Path(sys.argv[1]).as_uri())" "$checkout/constraints.txt")
export PIP_CONSTRAINT TMPDIR=/var/tmp
if [ "${1-}" = --no-service ]; then
    "$COMMAND" install --libraries-only
    echo "The pegboard command is installed. For the service, run sudo pegboard install."
else
    exec "$COMMAND" install ${config:+--config "$config"} \
        ${preset:+--preset "$preset"} ${wled:+--wled "$wled"}
fi
