#!/usr/bin/env bash
# A game takes Cleave through FetchContent from a git repository.
# usage: test_fetch.sh CLEAVE SAMPLE.map
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/cli/expect.sh
. "$source/tests/cli/expect.sh"
# shellcheck source=tests/install/game_maps.sh
. "$source/tests/install/game_maps.sh"

# A repository of the files as they are now, committed or not.
mkdir cleave
cp -r "$source"/{CMakeLists.txt,cmake,runtime,compiler,tools} cleave
git -C cleave init -q -b main
git -C cleave add -A
git -C cleave -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Snapshot

configure=(cmake -S "$source/tests/install/game" -G Ninja -DCLEAVE_URL="file://$PWD/cleave" -DCLEAVE_GL=OFF)

# The runtime alone, on a machine that has none of what the other parts need.
expect 0 'Build files' "${configure[@]}" -B bare \
    -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON
expect 0 'drop' cmake --build bare --parallel 2
expect 0 'with a PVS' "$1" compile level.map --no-light
expect 0 'the floor is 2[0-9] below' bare/drop level.bsp

# The compiler too, as a library and to build the game's maps. It is not optimised, and gives the same bytes.
make_game_maps "$1"
expect 0 'Build files' "${configure[@]}" -B whole -DMAPS="$maps"
expect 0 'two.bsp: BSP29' cmake --build whole --parallel 2
whole/bake level.map baked.bsp
cmp baked.bsp level.bsp
expect_only_changed_maps_rebuilt whole
