#!/bin/sh
# Runs KiCad's electrical and design rule checks, and compares the board with its schematic.
# Any error or warning fails, even one that was excluded in KiCad.
cd "$(dirname "$0")/pcb" || exit
report=$(mktemp)
trap 'rm "$report"' EXIT
status=0

check() {
    kicad-cli "$@" --severity-all --exit-code-violations --output "$report" >/dev/null || status=1
    cat "$report"
}

check sch erc pegboard.kicad_sch
check pcb drc pegboard.kicad_pcb --schematic-parity
exit $status
