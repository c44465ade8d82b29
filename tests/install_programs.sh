#!/bin/sh
# Installs the programs that one group of tests drives: `sh tests/install_programs.sh browser`.
# Where it cannot, it says how, and those tests skip. It never asks for a password.

has() { command -v "$1" >/dev/null 2>&1; }

apt_install() {
    has apt-get || return 1
    if [ "$(id -u)" = 0 ]; then as_root=; else as_root="sudo -n"; fi
    $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

case $1 in
browser)
    has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome ||
        apt_install chromium-headless-shell fonts-dejavu-core ||
        .venv/bin/playwright install chromium ||
        echo "No Chromium: install it with your package manager, for the tests of the pages."
    has firefox-esr || has firefox || apt_install firefox-esr ||
        echo "No Firefox: install it with your package manager, for one test of the pages."
    has nginx || has /usr/sbin/nginx || apt_install nginx-light ||
        echo "No nginx: install it with your package manager, for the tests behind a proxy."
    ;;
broker)
    { has mosquitto || has /usr/sbin/mosquitto; } && has openssl || apt_install mosquitto openssl ||
        echo "No Mosquitto: install it with your package manager, for the tests of MQTT."
    ;;
kit)
    sh hardware/kicad.sh true || echo "The circuit board's rule checks need KiCad 9."
    ;;
micropython)
    [ -x .tools/micropython/bin/micropython ] ||
        { has micromamba && micromamba create -q -y -p "$PWD/.tools/micropython" -c conda-forge micropython=1.29.0; } ||
        has micropython ||
        echo "No MicroPython: install micromamba, or put micropython on PATH, for the firmware's tests."
    ;;
system)
    [ "$(uname)" = Linux ] || exit 0
    has systemd-analyze || apt_install systemd ||
        echo "No systemd-analyze: install systemd, for the test of the service unit."
    # This library builds from source, so it needs a compiler and Python's headers.
    .venv/bin/python -c "import rpi_ws281x" 2>/dev/null ||
        .venv/bin/python -m pip install -q -c constraints.txt rpi_ws281x ||
        echo "No rpi_ws281x: install gcc and python3-dev, for the tests of the real library."
    ;;
wine)
    has wine && has x86_64-w64-mingw32-ld || apt_install wine wine64 binutils-mingw-w64-x86-64 ||
        echo "No Wine: install it and MinGW's binutils, for the tests on a Windows Python."
    ;;
*)
    echo "Name a group of tests: browser, broker, kit, micropython, system or wine." >&2
    exit 2
    ;;
esac
