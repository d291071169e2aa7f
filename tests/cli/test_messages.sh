#!/usr/bin/env bash
# Repeated warnings are folded, and lines stay whole where both streams go to one place.
# usage: test_messages.sh CLEAVE SAMPLE.map
set -euo pipefail
cleave=$1
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
# shellcheck source=tests/cli/project.sh
. "$(dirname "$0")/project.sh"
cp "$(dirname "$0")/../trenchbroom/room.map" room.map

said() {
    [ "$(grep -c -- "$2" output.txt)" = "$1" ] || { cat output.txt >&2 && false; }
}

# Each light takes five lines.
first=$(($(wc -l <room.map) + 4))
{
    cat room.map
    for x in $(seq 40); do entity light origin "$x 0 0" light bright; done
    for _ in 1 2 3; do entity light origin '0 0 0' wait long; done
    for word in a1 a2 a3 a4 a5; do entity light origin '0 0 0' delay "$word"; done
    for x in $(seq 9); do entity light origin "$x 0 0" style "30$x"; done
} >many.map
expect 0 "^many.map:$((first + 10)): warning: light .*37 more like it, on lines $((first + 15)), $((first + 20)), .*\.\.\.\)$" \
    "$cleave" compile many.map
said 3 '"bright"'
said 3 '"long"; correct it or remove it$\|"long", at (0 0 0); correct it or remove it$'
said 5 'warning: delay'
said 3 'there is no style'
expect 0 'no style 303.*6 more like it' "$cleave" light many.bsp
expect 0 '' "$cleave" compile many.map --all-warnings
said 40 '"bright"'
expect 1 '48 warnings' "$cleave" compile many.map --strict

# What was held back comes before an error.
{ cat room.map && for x in 1 2 3 4; do entity misc_external_map _external_map room.map origin "$x 0 0"; done; } >bad.map
entity misc_external_map _external_map room.map _external_map_scale 0 >>bad.map
expect 1 '1 more like it, on line [0-9]+\)' "$cleave" compile bad.map
tail -n 1 output.txt | grep -q error
qbsp=$(dirname "$cleave")/compat/qbsp
expect 1 '1 more like it, on line [0-9]+\)' "$qbsp" -onlyents bad.map many.bsp
tail -n 1 output.txt | grep -q error

# qbsp names each missing texture on standard output: more than a buffer holds.
{
    cat room.map
    printf '{\n"classname" "func_wall"\n'
    for number in $(seq 300); do box 32 48 "absent$number"; done
    echo '}'
} >bare.map
"$qbsp" bare.map >file.txt 2>&1
"$qbsp" bare.map 2>&1 | cat >pipe.txt
for shared in file.txt pipe.txt; do
    [ "$(grep -cE '^WARNING: unable to find texture absent[0-9]+$' "$shared")" = 300 ]
    [ "$(grep -cE '^(read|csg) ' "$shared")" = 2 ]
done
