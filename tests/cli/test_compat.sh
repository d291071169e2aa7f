#!/usr/bin/env bash
# qbsp, vis and light, with the arguments that people's profiles give them.
# usage: test_compat.sh BIN_FOLDER SAMPLE.map
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
cleave=$1/cleave qbsp=$1/compat/qbsp vis=$1/compat/vis light=$1/compat/light

expect 0 'BSP29' "$cleave" compile level.map -o whole.bsp --no-light
expect 0 'level.bsp: BSP29' "$qbsp" -bspx -splitturb -transwater -nopercent -wadpath . level
expect 0 '^PRT2' cat level.prt
expect 0 'clusters' "$vis" -level 4 -threads 2 level.map
cmp level.bsp whole.bsp

# Either order, and optional numbers.
expect 0 'out.v2.bsp: BSP29' "$qbsp" level.map out.v2
expect 0 '' "$light" -bounce -extra -soft level.bsp
expect 0 '' "$light" -bounce 1 -extra -soft 1 out.v2
expect 0 'clusters' "$vis" out.v2.bsp
cmp level.bsp out.v2.bsp

# -phong only allows smoothing, which it is by default.
expect 0 '' "$light" -bounce -extra -soft -phong 1 out.v2
cmp level.bsp out.v2.bsp

expect 0 'BSP2,' "$qbsp" -leaktest -litwater -bsp2 level.map
expect 0 'warning: Cleave does not have -subdivide' "$qbsp" -subdivide 0 -wrbrushes -splitspecial level.map
expect 0 'clusters' "$vis" -fast -noambientsky -noambient level
expect 1 "unknown option '-bogus'" "$qbsp" -bogus level.map
expect 1 'missing.map: error' "$qbsp" missing
expect 1 'missing.bsp: error' "$light" missing
sed 's/ carpet / lost_rug /' level.map >bare.map
expect 0 'WARNING: unable to find texture lost_rug' "$qbsp" bare

# A leak: qbsp writes the level and the trail, removes the portals, and leaves it to vis to fail.
printf '{\n"classname" "light"\n"origin" "0 0 900"\n}\n' >>level.map
cp level.bsp before.bsp
expect 1 'leak at \(0 0 900\)' "$qbsp" -leaktest level.map
cmp level.bsp before.bsp
expect 0 'leak at \(0 0 900\)' "$qbsp" level.map
[ -s level.pts ]
[ ! -e level.prt ]
expect 1 'no portals' "$vis" level.bsp
