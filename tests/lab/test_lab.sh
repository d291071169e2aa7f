#!/usr/bin/env bash
# verify, compare and plot as a user runs them, and the worked experiment.
# usage: test_lab.sh CLEAVE SAMPLE.map EXPERIMENT
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/../cli/expect.sh"
cleave=$1

"$cleave" generate rooms --brushes 150 -o rooms.map
expect 0 'with a PVS' "$cleave" compile rooms.map --no-light --prt
expect 0 '^rooms.bsp: 0 faults' "$cleave" verify rooms.bsp --source rooms.map
expect 0 '"sighted_leaves": [1-9]' "$cleave" verify rooms.bsp --json
expect 1 '^contents +FAILED' "$cleave" verify rooms.bsp --source level.map
expect 1 'gone.map: error' "$cleave" verify rooms.bsp --source gone.map
expect 1 'gone.bsp: error' "$cleave" verify gone.bsp

# Portals go out and come in, in both forms, and give the same PVS.
expect 0 '' "$cleave" plot rooms.bsp --view portals --prt1 -o clusters.prt
expect 0 '^PRT1' cat clusters.prt
expect 0 '^PRT2' cat rooms.prt
for portals in clusters.prt rooms.prt; do
    cp rooms.bsp again.bsp
    expect 0 'not conservative' "$cleave" vis again.bsp --vis sampled
    expect 0 'visible pairs' "$cleave" vis again.bsp --portals "$portals"
    cmp again.bsp rooms.bsp
done

# With no portals nothing sees out of its cluster, and each miss has a witness on any number of threads.
printf 'PRT1\n%s\n0\n' "$(sed -n 2p clusters.prt)" >none.prt
expect 0 ' 0 portals' "$cleave" vis again.bsp --portals none.prt
expect 1 "cleave walk ['\"]again.bsp['\"] --eye [-0-9.]+,[-0-9.]+,[-0-9.]+ --yaw" "$cleave" verify again.bsp --show 0 --threads 1
mv output.txt one-thread.txt
expect 1 '^pvs +FAILED' "$cleave" verify again.bsp --show 0 --threads 3
cmp output.txt one-thread.txt

expect 0 '^rooms +random:3, flood +[0-9.]+ +[0-9]+' "$cleave" compare rooms.map --splitter default:cover=0,random:3 --vis full,flood
expect 0 '^rooms,"first, full",[0-9.]+,' "$cleave" compare rooms.map --splitter first --csv
expect 0 '^again,again.bsp,,.*,[1-9][0-9]*,[0-9]+$' "$cleave" compare again.bsp --csv
expect 1 '^rooms +rooms.bsp +- ' "$cleave" compare gone.map rooms.bsp
expect 2 '--splitter takes default' "$cleave" compare rooms.map --splitter first,best
expect 2 '--splitter takes factors' "$cleave" compile rooms.map --splitter default:cover

"$cleave" compare rooms.map rooms.bsp --json >table.json 2>/dev/null
expect 0 '^table.chart.svg' "$cleave" plot table.json --columns nodes,seconds
expect 1 'no number called size' "$cleave" plot table.json --columns size
head -c 50 table.json >short.json
expect 1 'short.json:[0-9]+: error' "$cleave" plot short.json
expect 0 '^rooms.heat.svg' "$cleave" plot rooms.bsp --view heat
expect 1 'must end in .svg or .png' "$cleave" plot rooms.bsp -o rooms.map
expect 1 'is in solid' "$cleave" plot rooms.bsp --view pvs --eye 0,0,-9000
expect 1 'has nothing at 9000' "$cleave" plot rooms.bsp --height 9000
for command in verify compare plot; do expect 0 "example: cleave $command" "$cleave" "$command" --help; done

expect 0 '^bonus' "$3"
[ "$(grep -cE ' [1-9][0-9.]+ +0\s*$' output.txt)" = 5 ]
