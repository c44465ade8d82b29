#!/bin/sh
# Makes a Windows Python under Wine in .tools/wine, and installs this checkout's wheel into it.
# Needs micromamba, and Debian on x86-64.
set -eu

tools=$PWD/.tools/wine
python=$tools/python
site=$tools/site
pip=".venv/bin/python -m pip --quiet --disable-pip-version-check"

sh tests/install_programs.sh wine
[ -d "$python" ] ||
    micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.12

# Wine 8 lacks what this module calls. Python does without it.
rm -f "$python/DLLs/_wmi.pyd"

# pydantic's core takes random bytes from a library that Wine 8 lacks too.
printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$tools/random.def"
x86_64-w64-mingw32-as -o "$tools/empty.o" /dev/null
x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/bcryptprimitives.dll" \
    "$tools/empty.o" "$tools/random.def"

rm -rf "$site" "$tools"/*.whl
$pip wheel --no-deps --wheel-dir "$tools" .
# pip chooses dependencies by the system that it runs on, so Windows's own is named here.
$pip install --target "$site" --platform win_amd64 --python-version 3.12 --only-binary :all: \
    --no-compile --constraint constraints.txt "$tools"/*.whl colorama
printf '%s\n' '../../../site' >"$python/Lib/site-packages/pegboard.pth"
