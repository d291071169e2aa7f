#!/usr/bin/env bash
# clash, export and the compile of a mesh, as a user runs them.
# usage: test_mesh_commands.sh CLEAVE SAMPLE.map
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/../cli/expect.sh"
cleave=$1
cp "$(dirname "$2")"/pump_house* .
both=(pump_house.obj pump_house_pipes.obj)

expect 0 '^0 clashes among 15 elements' "$cleave" clash pump_house.obj
expect 0 '^0 clashes among [0-9]{3} elements' "$cleave" clash level.map
expect 1 '^hard +0.04 +Beam_1 +Duct' "$cleave" clash "${both[@]}"
expect 1 '^3 clashes.*tolerance of 0.05' "$cleave" clash "${both[@]}" --tolerance 0.05
expect 1 '^clearance,"Beam_2","Sprinkler",0.03,' "$cleave" clash "${both[@]}" --clearance 0.05 --csv
expect 1 '"kind": "duplicate"' "$cleave" clash pump_house_pipes.obj --json

printf '\xef\xbb\xbf# agreed\r\ndrain* : office_floor\r\n\r\nDuct\r\n' >rules.txt
expect 0 '^0 clashes.*4 more ignored' "$cleave" clash "${both[@]}" --rules rules.txt --ignore 'Partition:H?t_*'
expect 1 "warning: the rule 'Dcut' has a name that no element has" "$cleave" clash "${both[@]}" --ignore Dcut

sed 's/^o Drain$/o =1+"x",y/; s/^o Drain_Copy/o 0012/' pump_house_pipes.obj >odd.obj
expect 1 "^duplicate,\"'=1\\+\"\"x\"\",y\",\"'0012\",0," "$cleave" clash odd.obj --csv

expect 1 'absent.glb: error: .*No such file' "$cleave" clash pump_house.obj absent.glb
expect 1 'a .map is checked alone' "$cleave" clash pump_house.obj level.map
expect 2 'takes a distance of 0 or more' "$cleave" clash pump_house.obj --tolerance -1

expect 0 'pump_house.bsp: BSP29.*with a PVS' "$cleave" compile pump_house.obj --scale 32 --up y --strict
expect 2 'takes y or z' "$cleave" compile pump_house.obj --up x
expect 2 'the output is a .bsp' "$cleave" compile pump_house.obj -o pump_house.obj
expect 2 'it needs -o' "$cleave" export pump_house.bsp
expect 1 'must end in .glb, .gltf or .obj' "$cleave" export pump_house.bsp -o out.fbx
expect 2 'rule each other out' "$cleave" export pump_house.bsp -o out.glb --bake-light --no-light
expect 0 'lit.gltf' "$cleave" export pump_house.bsp -o lit.gltf --bake-light --bake-size 1
grep -q KHR_materials_unlit lit.gltf
expect 0 'plain.gltf' "$cleave" export pump_house.bsp -o plain.gltf --no-light
if grep -q TEXCOORD_1 plain.gltf; then exit 1; fi
expect 0 'out.glb' "$cleave" export pump_house.bsp -o out.glb
expect 1 '^hard .* Partition +Hot_Main' "$cleave" clash out.glb pump_house_pipes.obj
