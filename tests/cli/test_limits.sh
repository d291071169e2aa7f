#!/usr/bin/env bash
# Past a limit, the refusal names it, within 1 GiB of memory. Names in a file stay text.
# usage: test_limits.sh CLEAVE SAMPLE.map
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
cleave=$1

capped() (
    ulimit -v 1048576
    exec "$cleave" "$@" --threads 2
)
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count--) print text }'
}
# tetrahedron SIZE TEXTURE
tetrahedron() {
    echo "{ (0 0 0) (0 1 0) (0 0 1) $2 0 0 0 1 1 (0 0 0) (0 0 1) (1 0 0) $2 0 0 0 1 1"
    echo "(0 0 0) (1 0 0) (0 1 0) $2 0 0 0 1 1 ($1 0 0) (0 0 $1) (0 $1 0) $2 0 0 0 1 1 }"
}
world='{ "classname" "worldspawn"'
placing() {
    echo "{ \"classname\" \"misc_external_map\" \"_external_map\" \"$1\" \"_external_map_classname\" \"func_detail\" }"
}

truncate -s 2G huge.map
expect 1 'huge.map: error: .*limit of 2 GiB' capped compile huge.map
expect 1 'huge.map: error: .*limit of 2 GiB' capped vis huge.map
repeat 1100000 '{}' >over.map
expect 1 'over.map:1048577: error: .*limit of 1048576 entities' capped compile over.map
{ echo "$world" && repeat 2100000 '{}'; } >over.map
expect 1 'over.map:2097154: error: .*limit of 2097152 brushes' capped compile over.map
{ echo "$world {" && repeat 1025 '(0 0 0) (0 1 0) (0 0 1) a 0 0 0 1 1'; } >over.map
expect 1 'over.map:1026: error: .*limit of 1024 sides on one brush' capped compile over.map
{ echo "$world }" && repeat 5000 "$(placing level.map)"; } >over.map
expect 1 'over.map:[0-9]+: error: with what it places.*limit of 8388608 brush sides' capped compile over.map
echo "$world $(tetrahedron 2000000 a) }" >over.map
expect 1 'over.map:2: error: .*limit of 262144 units' capped compile over.map
echo "$world $(tetrahedron 250000 a | sed 's/0 1 1/0 0.1 0.1/g') }" >over.map
expect 1 'over.map: error: the surfaces need 1907[0-9]{5} lightmaps, over the limit of 4194304' capped compile over.map
{
    echo "$world"
    awk 'BEGIN { for (x = 0; x < 250000; x += 20) print "{ ("x" 0 0) ("x" 1 0) ("x" 0 1) a 0 0 0 1 1",
        "(0 0 0) (0 0 1) (1 0 0) a 0 0 0 1 1 (0 0 0) (1 0 0) (0 1 0) a 0 0 0 1 1",
        "("x + 16" 0 0) ("x" 0 16) ("x" 16 0) a 0 0 0 1 1 }" }'
    echo '}'
} >over.map
expect 1 'over.map: error: a tree is deeper than the limit of 4096' capped compile over.map --splitter first
{ head -n 2001 over.map && echo '}'; } >deep.map # just within that limit, on small stacks
(ulimit -s 2048 && expect 0 'deep.bsp: BSP' capped compile deep.map --splitter first --no-light)
echo "$world $(tetrahedron 64 a) } $(placing over.map)" >over.map
expect 0 'over.map:2: warning: .*limit of nesting is one level' capped compile over.map
printf '\0\0\2\0\0\0\0\0\0\0\0\0\377\377\377\377\30\0' >a.tga # says that it is 65535 by 65535
expect 0 'a.tga is damaged, or over the limit of 8192 texels' capped compile over.map

# A WAD whose entries are all one lump, pictures that are all one file, and a great many names.
python3 - <<'END'
import struct
lump = struct.pack("<16s6I", b"", 2048, 2048, 40, 40, 40, 40) + bytes(2048 * 2048)
entries = [struct.pack("<3Ic3x16s", 12, len(lump), len(lump), b"D", b"t%d" % i) for i in range(600)]
open("shared.wad", "wb").write(b"WAD2" + struct.pack("<2I", 600, 12 + len(lump)) + lump + b"".join(entries))
runs = b"\xff\0\0\0" * (8192 * 8192 // 128)
open("vast.tga", "wb").write(struct.pack("<3B9x2H2B", 0, 0, 10, 8192, 8192, 24, 0) + runs)
END
numbered() {
    seq 0 $(($1 - 1)) | sed "s/.*/$(tetrahedron 64 't&' | tr '\n' ' ')/"
}
{ echo "$world \"wad\" \"shared.wad\"" && numbered 600 && echo '}'; } >many.map
expect 1 'many.map:513: error: with t511, the textures are over the limit of 2 GiB' capped compile many.map
mkdir textures
for i in {0..9}; do ln vast.tga "textures/t$i.tga"; done
{ echo "$world" && numbered 10 && echo '}'; } >many.map
expect 1 'many.map:8: error: with t6, the textures are over the limit of 2 GiB' capped compile many.map
rm -r textures
{ echo "$world" && numbered 66000 && echo '}'; } >many.map
expect 1 'many.map:65538: error: .*limit of 65536 textures' capped compile many.map
printf 'WAD2\0\0\0\2\14\0\0\0' >long.wad
truncate -s 1100M long.wad
echo "$world \"wad\" \"long.wad\" $(tetrahedron 64 b) }" >many.map
expect 0 'long.wad: .*limit of 1048576 entries' capped compile many.map

# A name that leads to a pipe or a folder is a missing file.
for make in mkfifo mkdir; do
    mkdir -p "$make/gfx"
    "$make" "$make"/{odd.wad,odd.map,pak0.pak,b.png,gfx/palette.lmp}
    echo "$world \"wad\" \"odd.wad\" $(tetrahedron 64 b) }" >"$make/named.map"
    expect 0 'odd.wad \(not found\)' timeout 20 "$cleave" compile "$make/named.map"
    placing odd.map >>"$make/named.map"
    expect 1 'the external map odd.map is not in' timeout 20 "$cleave" compile "$make/named.map"
done

# Each of these would take minutes or hours if it were read in quadratic time.
{ echo "$world \"message\" \"" && repeat 5000000 '' && echo '"'; } >many.map
expect 1 'many.map:5000003: error: the file is cut off' capped compile many.map
{
    echo "$world \"_tb_layer_omit_from_export\" \"1\" }"
    awk 'BEGIN { for (i = 0; i < 200000; i++) print "{ \"_tb_id\" \"" i "\" \"_tb_group\" \"" (i + 1) % 200000 "\" }" }'
} >many.map
expect 0 'Default Layer.* is left out' capped compile many.map

# Out of memory, with the last good output whole.
cp over.bsp good.bsp
truncate -s 1500M over.map
expect 1 'over.map: error: out of memory' capped compile over.map
cmp over.bsp good.bsp

mkdir -p in/out
name=$'\e[2J\\\"<b>=1,\xff'
{
    echo "$world \"wad\" \"../$name.wad\" $(tetrahedron 64 '..\..\..\up') $(tetrahedron 32 "\"$name/../x\"") }"
    echo "{ \"classname\" \"$name\" \"targetname\" \"../../up\" $(tetrahedron 99 "\"$name\"") $(tetrahedron 99 a) }"
} >in/out/names.map
elsewhere=$(find . -path ./in/out -prune -o -print | sort)
for command in 'compile names.map --stats stats.json' 'export names.bsp -o names.obj' 'export names.bsp -o names.glb' \
    'plot names.bsp -o names.svg' 'info names.bsp' 'clash names.map' 'verify names.bsp --source names.map'; do
    read -ra words <<<"$command"
    (cd in/out && "$cleave" "${words[@]}" 2>&1) || [ $? = 1 ]
done >in/out/said.txt
expect 1 '^0$' grep -c $'\e' in/out/said.txt
expect 0 'names.glb' ls in/out/names.{bsp,obj,glb,svg}
find . -path ./in/out -prune -o -print | sort | diff <(echo "$elsewhere") -
expect 1 '"clashes"' "$cleave" clash in/out/names.map --json
"$cleave" clash in/out/names.map --json >clashes.json || true
"$cleave" clash in/out/names.map --csv >clashes.csv || true
python3 - <<'END'
import csv, json, xml.dom.minidom
names = [clash["a"] for clash in json.load(open("clashes.json"))["clashes"]]
assert any("<b>=1," in name for name in names), names
rows = list(csv.DictReader(open("clashes.csv", encoding="utf-8-sig")))
assert [row["a"] for row in rows] == names, rows
assert not xml.dom.minidom.parse("in/out/names.svg").getElementsByTagName("b")
END
