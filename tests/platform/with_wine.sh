#!/usr/bin/env bash
# Runs a command with a screen and a Wine of its own, which is kept in build-windows and stays started meanwhile.
# usage: with_wine.sh COMMAND...
set -euo pipefail
if [ -z "${CLEAVE_UNDER_WINE:-}" ]; then
    CLEAVE_UNDER_WINE=1 exec xvfb-run -a -s '-noreset -screen 0 1280x1024x24' "$0" "$@"
fi
WINEPREFIX=$(realpath "$(dirname "$0")/../../build-windows")/wine
# Without .NET and the browser, which Wine would offer to download, and without entries in the user's menus.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8

export WINEPATH=Z:${WINEPREFIX%/*}/bin # where the tests find Assimp

mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot >/dev/null 2>&1 # whose services would otherwise hold on to the first test's output
"$@"
