#!/usr/bin/env bash
# --watch follows every file that the compile read or missed, and each time gives what a cold compile would.
# usage: test_watch_files.sh CLEAVE SAMPLE.map HAS_MESHES
set -euo pipefail
cleave=$1 has_meshes=$3
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
# shellcheck source=tests/cli/project.sh
. "$(dirname "$0")/project.sh"

make_project "$has_meshes"
mv part.map part.away
: >watch.txt
"$cleave" compile room.map --game game --watch >>watch.txt 2>&1 &
watcher=$!
trap 'kill "$watcher"; rm -rf "$scratch"' EXIT

compiles=0
await_compile() {
    ((++compiles))
    for _ in $(seq 3000); do
        [ "$(grep -c '^watching' watch.txt)" -lt "$compiles" ] || return 0
        sleep 0.01
    done
    echo "no compile after line ${BASH_LINENO[*]}" | cat watch.txt - >&2
    return 1
}

await_new_level() {
    await_compile
    cp cold.bsp last.bsp
    expect 0 '' "$cleave" compile room.map --game game -o cold.bsp
    cmp room.bsp cold.bsp
    expect 1 '' cmp room.bsp last.bsp
}

save() {
    cat >saved.tmp
    mv saved.tmp "$1"
}

: >cold.bsp
await_compile
expect 0 'error: the external map part.map is not in' cat watch.txt
head -c 60 part.away | save PART.map
await_compile
expect 0 '(PART|part).map:[0-9]+: error' cat watch.txt
save PART.map <part.away
await_new_level
sed 's/48/56/g' part.away | save PART.map
await_new_level

picture '\377\0\0' | save textures/poster.png
await_new_level
rm textures/poster.png
await_new_level
mkdir game/Textures
picture '\0\377\377' | save game/Textures/Poster.TGA
await_new_level
picture '\377\377\0' | save textures/poster.jpg # which comes after a .tga
picture '\377\0\377' | save textures/poster.png
await_new_level

tail -c 768 level.map | save game/gfx/palette.lmp
await_new_level
mv cloister.wad away.wad
await_new_level
mv away.wad game/cloister.wad
await_new_level
cp game/pak0.pak saved.tmp && mv saved.tmp game/pak1.pak
await_compile

if [ "$has_meshes" = 1 ]; then
    picture '\377\0\0' | save paint.tga
    await_new_level
    mv sign.mtl away.mtl
    await_new_level
    mv away.mtl sign.mtl
    await_new_level
    sed 's/v 1 0 0/v 2 0 0/' sign.obj | save sign.obj
    await_new_level
fi

# Its own outputs, and files that it has no use for, start nothing.
touch notes.txt textures/other.png
sleep 0.2
[ "$(grep -c '^watching' watch.txt)" = "$compiles" ]
