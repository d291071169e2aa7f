#!/usr/bin/env bash
# usage: test_watch.sh CLEAVE SAMPLE.map
set -euo pipefail
cleave=$1
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"

expect 2 'rooms, maze, hall or caves' "$cleave" generate castle
expect 2 'from 1 to 1000000' "$cleave" generate rooms --brushes 0
expect 1 'cannot open' "$cleave" compile missing.map --watch
"$cleave" generate rooms --brushes 100 -o rooms.map
"$cleave" generate rooms --brushes 100 | cmp - rooms.map

"$cleave" compile rooms.map --watch --stats stats.json >watch.txt 2>&1 &
watcher=$!
trap 'kill "$watcher"; rm -rf "$scratch"' EXIT

await_compile() {
    for _ in $(seq 600); do
        [ "$(grep -c '^watching' watch.txt)" -lt "$1" ] || return 0
        sleep 0.05
    done
    cat watch.txt >&2
    return 1
}

save() {
    cat >saved.tmp
    mv saved.tmp rooms.map
}

await_compile 1
expect 0 '"name": "csg"' cat stats.json
cp rooms.map good.map
cp rooms.bsp good.bsp

head -c 1000 good.map | save
await_compile 2
expect 0 'rooms.map:[0-9]+: error: the file is cut off' cat watch.txt
cmp rooms.bsp good.bsp

sed 's/^"classname" "light"$/&\n"light" "150"/' good.map | save
await_compile 3
expect 0 '"name": "reuse"' cat stats.json
expect 0 'with a PVS' "$cleave" compile rooms.map -o cold.bsp
cmp rooms.bsp cold.bsp
expect 1 differ cmp rooms.bsp good.bsp

# As on FAT: two saves of one size leave the same file with the same time.
second=$(($(date +%s) + 2))
touch -d "@$second" rooms.map
await_compile 4
if [ "$(date +%s)" -lt $second ]; then # else this machine is too busy to show it
    sed 's/^"light" "150"$/"light" "250"/' rooms.map >brighter.map
    dd if=brighter.map of=rooms.map conv=notrunc status=none && touch -d "@$second" rooms.map
    "$cleave" compile brighter.map -o cold.bsp
fi
for _ in $(seq 600); do ! cmp -s rooms.bsp cold.bsp || break; sleep 0.05; done
cmp rooms.bsp cold.bsp
