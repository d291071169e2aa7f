#!/usr/bin/env bash
# No output of any command replaces a file that the same run read, by any spelling or link.
# usage: test_inputs.sh CLEAVE SAMPLE.map HAS_MESHES HAS_WALK
set -euo pipefail
cleave=$1 compat=$(dirname "$1")/compat has_meshes=$3 has_walk=$4
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
# shellcheck source=tests/cli/project.sh
. "$(dirname "$0")/project.sh"

state() {
    find . ! -type d ! -name output.txt -printf '%p %i %s %T@\n' | sort
}

# refuses COMMAND...: with the reason, and with nothing written or removed
refuses() {
    local before
    before=$(state)
    expect "${status:-1}" "${reason:-error: writing it would destroy}" "$@"
    diff <(echo "$before") <(state)
}

# through_links INPUT OUTPUT COMMAND...
through_links() {
    local input=$1 output=$2
    shift 2
    for kind in --symbolic --physical; do
        ln "$kind" "$input" "$output"
        refuses "$@"
        rm "$output"
    done
}

make_project "$has_meshes"
ln -s . here
compile=("$cleave" compile room.map --game game)
for input in "${used[@]}"; do
    [[ $input = *.map || $input = *.obj ]] || for flag in -o --stats --depfile; do
        refuses "${compile[@]}" "$flag" "$PWD/game/../here/$input"
    done
    through_links "$input" room.bsp "${compile[@]}"
    through_links "$input" room.lit "${compile[@]}"
    through_links "$input" room.prt "$compat/qbsp" -gamedir game room.map
done
for side_file in room.pts room.leak.prt room.prt room.texinfo.json; do
    through_links cloister.wad "$side_file" "${compile[@]}" --prt
    cp room.map "$side_file"
    [[ $side_file = *.*.* ]] || refuses "$cleave" compile "$side_file" --prt --game game
    rm "$side_file"
done
cp game/gfx/palette.lmp colours.pal
refuses "${compile[@]}" --palette colours.pal --no-light -o ./colours.pal

# The map and the palette are known before any work is done.
through_links room.map room.texinfo.json "$compat/qbsp" room.map
[ "$(wc -l <output.txt)" = 1 ]
refuses "${compile[@]}" --palette colours.pal --stats colours.pal
[ "$(wc -l <output.txt)" = 1 ]

# A leak writes its trail before the compile ends.
{ cat room.map && printf '{\n"classname" "light"\n"origin" "0 0 900"\n}\n'; } >leaky.map
status=3 through_links part.map leaky.pts "$cleave" compile leaky.map
through_links part.map leaky.leak.prt "$cleave" compile leaky.map --allow-leaks

# Nor does one output replace another.
for flags in '-o out.lit' '-o out.pts' '-o out.prt --prt' '--stats here/room.bsp' '--stats a --depfile ./a'; do
    read -ra words <<<"$flags"
    reason='two outputs' refuses "${compile[@]}" "${words[@]}"
done
under_wine && nowhere=NUL || nowhere=/dev/null
expect 0 'with a PVS' "${compile[@]}" -o "$nowhere" --stats "$nowhere"
[ ! -e "$nowhere.lit" ]

expect 0 'with a PVS' "${compile[@]}" --prt
mv room.lit kept.lit
cp room.bsp level.lit
refuses "$cleave" light level.lit
through_links room.bsp room.lit "$cleave" light room.bsp
through_links colours.pal room.lit "$cleave" light room.bsp --palette colours.pal
through_links game/gfx/palette.lmp room.lit "$compat/light" -gamedir game room.bsp
mv kept.lit room.lit

ln -s room.bsp level.wad
sed 's/cloister.wad/&;level.wad/' room.map >entities.map
refuses "$compat/qbsp" -onlyents entities.map room.bsp
through_links room.bsp same.map "$compat/qbsp" -onlyents same.map room.bsp

through_links room.bsp room.plan.svg "$cleave" plot room.bsp
through_links room.lit out.png "$cleave" plot room.bsp -o out.png
"$cleave" compare room.bsp --json >rows.json
through_links rows.json rows.chart.svg "$cleave" plot rows.json
expect 0 'room.prt' "$cleave" plot room.bsp --view portals -o room.prt # not read: the level has its own
sed 's/BSPX/NONE/' room.bsp >foreign.bsp
cp room.prt foreign.prt
refuses "$cleave" plot foreign.bsp --view portals -o ./foreign.prt

through_links room.bsp out.glb "$cleave" export room.bsp -o out.glb
for output in out.obj out.mtl out_ashlar.png; do
    through_links room.bsp "$output" "$cleave" export room.bsp -o out.obj
    through_links game/gfx/palette.lmp "$output" "$cleave" export foreign.bsp --game game -o out.obj
done

if [ "$has_walk" = 1 ]; then
    export ASAN_OPTIONS=detect_leaks=0 # Mesa's
    walk=("$cleave" walk --size 8x8 --game game --screenshot)
    refuses "${walk[@]}" textures/poster.png room.map
    through_links room.bsp shot.png "${walk[@]}" shot.png room.bsp
    echo '# none' >rules.txt
    refuses "${walk[@]}" rules.txt room.map --clashes --rules rules.txt
fi
