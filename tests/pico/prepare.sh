#!/usr/bin/env bash
# Fetches and builds what the emulated Pico needs. Each step is skipped once its result is cached.
# MicroPython is built from Debian's sources, which takes about two processor-minutes.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pegboard/pico
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
suite=trixie
micropython=1.25.0

has() { command -v "$1" >/dev/null; }

apt_install() {
    local as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    has apt-get || { echo "The emulated Pico needs Debian, for these packages: $*" >&2; exit 1; }
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Unpacks the sources here, with package lists of its own, so that the system's stay as they are.
fetch_sources() {
    local mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    [ -n "$mirror" ] || { echo "apt knows no Debian mirror. Set DEBIAN_MIRROR." >&2; return 1; }
    mkdir -p apt/lists/partial apt/archives/partial apt/none
    printf '%s [signed-by=%s] %s %s main\n' \
        deb "$keyring" "$mirror" $suite deb-src "$keyring" "$mirror" $suite >apt/sources.list
    local apt=(apt-get -o "Dir::Etc::SourceList=$PWD/apt/sources.list"
        -o "Dir::Etc::SourceParts=$PWD/apt/none"
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
    "${apt[@]}" update
    "${apt[@]}" source --download-only micropython
    "${apt[@]}" download pico-sdk-source tinyusb-source
    tar -xf micropython_$micropython*.orig.tar.xz --strip-components=1
    for library in pico-sdk tinyusb; do
        dpkg --extract $library-source_*.deb debian
        rm -rf lib/$library
        mv debian/usr/src/$library lib/
    done
}

# Debian's sources lack mbedtls and micropython-lib. The firmware uses neither.
drop_missing_libraries() {
    sed -i '/mbedtls/Id' ports/rp2/CMakeLists.txt
    for feature in SSL_MBEDTLS PY_CRYPTOLIB PY_HASHLIB_SHA1 PY_HASHLIB_MD5; do
        sed -i -E "/define MICROPY_$feature /s/\(1\)/(0)/" ports/rp2/mpconfigport.h
    done
    touch lib/micropython-lib/README.md
    echo 'freeze("$(PORT_DIR)/modules")' >ports/rp2/boards/manifest.py
}

compile() {
    make -C mpy-cross -j"$(nproc)" COPT=-O0
    cmake -S ports/rp2 -B build -DMICROPY_BOARD=RPI_PICO \
        -DPICO_BUILD_DOCS=0 -DPICO_NO_PICOTOOL=1 -DPICO_NO_UF2=1
    make -C build -j"$(nproc)" firmware
    arm-none-eabi-objcopy -O binary build/firmware.elf firmware.bin
}

mkdir -p "$cache"
cd "$cache"

if [ ! -f micropython-$micropython.bin ]; then
    echo "Building MicroPython $micropython for the Pico. The log is $cache/build.log."
    apt_install build-essential cmake debian-archive-keyring gcc-arm-none-eabi \
        libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib xz-utils
    rm -rf source
    mkdir source
    trap 'tail -n 30 build.log >&2' EXIT
    (cd source; fetch_sources; drop_missing_libraries; compile) >build.log 2>&1
    trap - EXIT
    mv source/firmware.bin micropython-$micropython.bin
    rm -rf source
fi
ln -sf micropython-$micropython.bin micropython.bin

{ has node && has npm; } || apt_install nodejs npm
if ! cmp -s "$here/emulator/package.json" node_modules/wanted.json; then
    cp "$here/emulator/package.json" .
    npm install --silent --ignore-scripts --no-audit --no-fund --no-package-lock
    cp package.json node_modules/wanted.json
fi
