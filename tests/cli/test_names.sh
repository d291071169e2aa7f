#!/usr/bin/env bash
# Whatever a file or a thing in it is called, the name stays text in the terminal, in CSV and in JSON.
# usage: test_names.sh CLEAVE SAMPLE.map
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
cleave=$1

odd=$'=1,\e[2J\xc2\x9b\x7f\xff'
"$cleave" generate rooms --brushes 20 -o plain.map
if under_wine; then # where a file's name has no quote, no control character below the space, and no stray byte
    cp plain.map $'=1,\xc2\x9b\x7f 地図.map'
    cp plain.map Tür.map
    export NAMES=$'=1,\xc2\x9b\x7f 地図/Tür'
else
    cp plain.map "$odd\"a"$'\n'"b.map"
    cp plain.map $'Tür\e.map'
    export NAMES=$'=1,?[2J????"a?b/Tür\e'
fi
"$cleave" compare ./=*.map Tür*.map --vis none >table.txt 2>said.txt
"$cleave" compare ./=*.map Tür*.map --vis none --csv >rows.csv 2>/dev/null
"$cleave" compare ./=*.map Tür*.map --vis none --json >rows.json 2>/dev/null

# An entity with that class name, and two brushes in one place with that texture.
brush=$(awk '/^\(/ { print; if (++sides == 6) exit }' plain.map | LC_ALL=C sed -E "s/(.*\) )[^ ]+/\1\"$odd\"/")
printf '{\n"classname" "%s"\n{\n%s\n}\n{\n%s\n}\n}\n' "$odd" "$brush" "$brush" | cat plain.map - >odd.map
{
    "$(dirname "$cleave")/compat/qbsp" odd.map
    "$cleave" clash odd.map || [ $? = 1 ]
    "$cleave" compile plain.map --no-light
    "$cleave" verify plain.bsp --source odd.map || [ $? = 1 ]
} >>said.txt 2>&1
expect 0 'unable to find texture =1,\?\[2J\?+$' cat said.txt
expect 0 '^duplicate .*=1,\?\[2J' cat said.txt

python3 - <<'END'
import csv, json, os
for name in ("table.txt", "said.txt"):
    lines = open(name, encoding="utf-8").read().split("\n")
    assert all(line.isprintable() for line in lines), lines
table = open("table.txt", encoding="utf-8").read().splitlines()
assert len(table) == 3 and len({len(line) for line in table}) == 1, table
names = [row["map"] for row in json.load(open("rows.json", encoding="utf-8"))]
assert names == os.environ["NAMES"].split("/"), names
cells = [row["map"] for row in csv.DictReader(open("rows.csv", encoding="utf-8"))]
assert cells == ["'" + names[0], names[1]], cells
END
