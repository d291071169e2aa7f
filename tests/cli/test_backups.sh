#!/usr/bin/env bash
# generate and export keep what they did not write, and only that.
# usage: test_backups.sh CLEAVE SAMPLE.map
set -euo pipefail
cleave=$1
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"

backups_are() {
    diff <(find . -name '*.bak' -printf '%f\n' | sort) <(printf '%s\n' "$@" | sed '/^$/d' | sort)
}

generate=("$cleave" generate rooms --brushes 20 -o)
: >rooms.map
"${generate[@]}" rooms.map --seed 1
"${generate[@]}" rooms.map --seed 2
"$cleave" generate maze --brushes 20 >rooms.map
"${generate[@]}" rooms.map
backups_are

# An edit anywhere makes the file its owner's. Older backups stay.
name=rooms.map.bak number=1
for edit in '1s/Quake/Quack/' '/^"classname" "light"/s/light/Light/' '$ a // mine' '$ d'; do
    sed -i "$edit" rooms.map
    cp rooms.map "edit$number"
    expect 0 "rooms.map: note: .* backup $name" "${generate[@]}" rooms.map
    name=rooms.map.$((++number)).bak
done
cmp edit1 rooms.map.bak
for number in 2 3 4; do cmp "edit$number" "rooms.map.$number.bak"; done
rm ./*.bak

if ! under_wine; then
    cp level.map mine.map
    chmod 600 mine.map
    ln -s mine.map link.map
    expect 0 'backup link.map.bak' "${generate[@]}" link.map
    cmp link.map.bak level.map
    cmp mine.map rooms.map
    [ "$(stat -c %a link.map.bak)" = 600 ]
    rm link.map.bak

    # Where the backup cannot be made, the file stays.
    cp level.map mine.map
    (
        trap '' XFSZ
        ulimit -f 64
        expect 1 'cannot keep the old file' "${generate[@]}" mine.map
    )
    cmp mine.map level.map
    backups_are
fi

expect 0 '' "$cleave" compile rooms.map --no-light
head -c 768 level.map >other.pal
for format in obj gltf glb; do
    expect 0 '' "$cleave" export rooms.bsp -o "out.$format"
    expect 0 '' "$cleave" export rooms.bsp -o "out.$format" --scale 16 --palette other.pal
    expect 0 '' "$cleave" export rooms.bsp -o "out.$format"
done
backups_are

pictures=(out_*.png)
for file in out.gltf out.glb out.obj out.mtl "${pictures[0]}"; do
    printf '#' | dd of="$file" bs=1 seek=$(($(stat -c %s "$file") - 20)) conv=notrunc status=none
    cp "$file" edited
    output=out.obj
    [[ $file != *.gl* ]] || output=$file
    expect 0 "$file: note: .* backup $file.bak" "$cleave" export rooms.bsp -o "$output"
    cmp edited "$file.bak"
    backups_are "$file.bak"
    rm "$file.bak"
done
