#!/usr/bin/env bash
# The commands as a user runs them: results, messages, exit statuses, and what is left on disk.
# usage: test_commands.sh CLEAVE SAMPLE.map
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
cleave=$1

expect 0 'level.bsp: BSP29.*with a PVS' "$cleave" compile level.map --stats stats.json
expect 0 '"name": "vis"' cat stats.json
cp level.bsp good.bsp
expect 0 'clusters' "$cleave" vis level.bsp
cmp level.bsp good.bsp
expect 0 '"format": "BSP29"' "$cleave" info level.bsp --json
expect 0 '^leaves +[0-9]+ +[0-9]+% +8192 +[0-9]+% +32767' "$cleave" info level.bsp
expect 0 'hits solid after 0.37.* at \(0 -200 26.03' "$cleave" trace level.bsp --from 0,-200,64 --to 0,-200,-38 --box -16,-16,-24,16,16,32
expect 0 '"start_solid": true' "$cleave" trace level.bsp --from 0,-200,-8 --to 0,0,0 --json
expect 0 'hits sky' "$cleave" trace level.bsp --from 0,-200,64 --to 0,-200,6400

# Bad input: status 1, the cause, and the last good output untouched.
: >empty.map
head -c 5000 level.map >short.map
face_line=$(grep -n -m1 '^(' level.map | cut -d: -f1)
sed "${face_line}s/ 0 1 1/ @#!/" level.map >garbled.map
expect 1 'missing.map: error: .*No such file' "$cleave" compile missing.map -o level.bsp
expect 1 'empty.map: error: the file is empty' "$cleave" compile empty.map -o level.bsp
expect 1 'short.map:[0-9]+: error: the file is cut off' "$cleave" compile short.map -o level.bsp
expect 1 "garbled.map:$face_line: error: expected a number, but found '@#!'" "$cleave" compile garbled.map -o level.bsp
expect 1 'is a folder' "$cleave" compile . -o level.bsp
expect 1 'compiled level' "$cleave" compile level.bsp
expect 1 'nowhere/level.bsp: error: cannot write' "$cleave" compile level.map -o nowhere/level.bsp
under_wine || expect 1 'cannot write.*No space' "$cleave" compile level.map -o /dev/full
cmp level.bsp good.bsp

: >empty.bsp
head -c 90000 good.bsp >short.bsp
{ head -c 124 good.bsp && tail -c +125 good.bsp | tr '\000' '\377'; } >garbled.bsp
cp garbled.bsp garbled.before
for command in info vis 'trace --from 0,0,0 --to 1,1,1' 'walk --screenshot never.png'; do
    read -ra words <<<"$command"
    expect 1 'missing.bsp: error: .*No such file' "$cleave" "${words[@]}" missing.bsp
    expect 1 'empty.bsp: error: the file is empty' "$cleave" "${words[@]}" empty.bsp
    expect 1 'short.bsp: error: the file is cut off' "$cleave" "${words[@]}" short.bsp
    expect 1 'garbled.bsp: error: ' "$cleave" "${words[@]}" garbled.bsp
done
cmp garbled.bsp garbled.before

{ cat level.map && printf '{\n"classname" "light"\n"origin" "0 0 900"\n}\n'; } >leaky.map
expect 3 'leaky.map:[0-9]+: error: .*leak' "$cleave" compile leaky.map -o level.bsp
cmp level.bsp good.bsp
expect 0 '^0 0 900' cat level.pts
expect 0 'no PVS' "$cleave" compile leaky.map --allow-leaks
expect 1 'no portals' "$cleave" vis leaky.bsp
expect 0 'with a PVS' "$cleave" compile level.map
[ ! -e level.pts ]

expect 2 'usage: cleave' "$cleave"
expect 2 "unknown command 'bake'" "$cleave" bake
expect 2 'IN.map.* is missing' "$cleave" compile
expect 2 '--vis takes none, fast or full' "$cleave" compile level.map --vis quick
expect 2 '--threads needs a value' "$cleave" compile level.map --threads
expect 2 'would destroy' "$cleave" compile level.map -o level.map
cp level.map level.txt
expect 2 'would destroy' "$cleave" compile level.txt -o level.txt
expect 2 "takes the picture's name" "$cleave" walk house.obj --screenshot house.obj
expect 2 'both --from and --to' "$cleave" trace level.bsp --from 0,0,0
expect 2 '--to takes three numbers' "$cleave" trace level.bsp --from 0,0,0 --to 1,nan,2

drop_screen
export ASAN_OPTIONS=detect_leaks=0 # Mesa's
under_wine || expect 1 'no display' "$cleave" walk level.bsp
expect 1 'OpenGL 3.3 is not available' env MESA_GL_VERSION_OVERRIDE=2.1 "$cleave" walk level.bsp --screenshot never.png
expect 2 '--show takes some of stats' "$cleave" walk level.bsp --show stats,leafs
expect 0 '^[0-9.]+ fps' "$cleave" walk level.bsp --size 64x48 --turn-bench --screenshot from-bsp.png
expect 0 'clusters' "$cleave" walk level.map --size 64x48 --screenshot from-map.png
expect 3 'to-leak shows the leak' "$cleave" walk leaky.map --size 64x48 --screenshot never.png
expect 0 'leak' "$cleave" walk leaky.map --size 64x48 --to-leak --screenshot leak.png
expect 0 'leak' "$cleave" walk leaky.map --size 64x48 --allow-leaks --screenshot start.png
if cmp -s start.png leak.png; then exit 1; fi
cmp from-bsp.png from-map.png
[ ! -e never.png ]
[ -z "$(find . -name '*.part')" ]
