#!/usr/bin/env bash
# A game takes Cleave through FetchContent, on a machine that has none of what the other parts need.
# usage: test_fetch.sh CLEAVE SAMPLE.map
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/../cli/expect.sh"

# A repository of the files as they are now, committed or not.
mkdir cleave
cp -r "$source"/{CMakeLists.txt,cmake,runtime,compiler,tools} cleave
git -C cleave init -q -b main
git -C cleave add -A
git -C cleave -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Snapshot

expect 0 'Build files' cmake -S "$source/tests/install/game" -B build -DCLEAVE_URL="file://$PWD/cleave" \
    -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON -DCLEAVE_GL=OFF
expect 0 'drop' cmake --build build --parallel 2
expect 0 'with a PVS' "$1" compile level.map --no-light
expect 0 'the floor is 2[0-9] below' build/drop level.bsp
