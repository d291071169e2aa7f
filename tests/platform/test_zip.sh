#!/usr/bin/env bash
# The zip for Windows, unpacked where people put things, as a mapper and a game use it under Wine.
# usage: test_zip.sh BUILD_FOLDER SAMPLE.map HAS_MESHES
set -euo pipefail
tests=$(realpath "$(dirname "$0")/..")
build=$1 has_meshes=$3
# shellcheck source=tests/cli/expect.sh
. "$tests/cli/expect.sh"

unset WINEPATH
cpack --config "$build/CPackConfig.cmake" -B packed >/dev/null
home="$PWD/Mes jeux/Éditeur 地図"
mkdir "Mes jeux"
unzip -q packed/cleave-*-windows.zip
mv cleave-*-windows "$home"
cleave=(wine "$home/bin/cleave.exe")

# It needs nothing but Windows, and has each licence.
x86_64-w64-mingw32-objdump -p "$home"/bin/{*.exe,*.dll,compat/*} | sed -n 's/.*DLL Name: //p' | sort -u >needed.txt
expect 0 KERNEL32 cat needed.txt
expect 1 '' grep -viE '^(advapi32|gdi32|imm32|kernel32|msvcrt|ole(aut)?32|setupapi|shell32|user32|version|winmm)\.dll$' needed.txt
for name in gcc-mingw-w64-base jansson libcglm-dev libjpeg-turbo libpng1.6 libsdl2 libstb-dev mingw-w64-common \
    python3-glad zlib common-licenses/GPL-3; do
    [ -s "$home/licences/$name.txt" ]
done

# What START.txt says, but for a picture in place of the window.
(cd "$home" && expect 0 clusters wine 'bin\cleave.exe' walk 'maps\cloister.map' --no-light --size 64x48 --screenshot 'vue été.png')
[ -s "$home/vue été.png" ]
if [ "$has_meshes" = 1 ]; then
    expect 0 'also reads meshes' cat "$home/START.txt"
    [ -s "$home/licences/assimp.txt" ]
    expect 0 'with a PVS' "${cleave[@]}" compile "$home/maps/pump_house.obj" -o house.bsp
    printf '{\n"classname" "misc_mesh"\n"model" "pump_house_pipes.obj"\n}\n' | cat level.map - >"$home/maps/mixed.map"
    expect 0 BSP29 wine "$home/bin/compat/qbsp.exe" "$home/maps/mixed.map"
else
    expect 0 'reads no meshes' cat "$home/START.txt"
    expect 1 'reads no meshes' "${cleave[@]}" compile "$home/maps/pump_house.obj"
fi

# TrenchBroom's profiles, with the zip's programs.
mkdir -p stand-ins/compat
for name in cleave compat/{qbsp,vis,light,hlcsg,hlbsp,hlvis,hlrad}; do
    printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$home/bin/$name.exe" >"stand-ins/$name"
    chmod +x "stand-ins/$name"
done
for folder in trenchbroom{,-half-life,-quake2}; do diff -r "$tests/../tools/$folder" "$home/$folder"; done
"$tests/trenchbroom/test_trenchbroom.py" stand-ins "$home/maps/cloister.map"

# A drive, backslashes, any letter case, a dot in a folder's name, and far more than 260 characters.
deep=v1.2/$(printf '%0120d/%0120d/%0120d' 1 2 3)
mkdir -p "$deep" wads
mv cloister.wad wads
sed "s|\"cloister.wad\"|\"$(winepath -w wads/CLOISTER.WAD | sed 's/\\/\\\\/g')\"|" level.map >"$deep/Château.map"
expect 0 'with a PVS' "${cleave[@]}" compile "$(winepath -w .)\\${deep//\//\\}\\CHÂTEAU.MAP" --no-light --strict
cp "$home/bin/compat/vis.exe" VIS.EXE
expect 0 clusters wine VIS.EXE "${deep//\//\\}\\château"
expect 2 'would destroy' "${cleave[@]}" compile level.map -o LEVEL.MAP

# No shell expands wildcards here, and the walkthrough gets its arguments as they were typed.
cp "$deep"/*.bsp one.bsp && cp one.bsp two.bsp
expect 0 '^two' "${cleave[@]}" compare '???.bsp'
for odd in 'a "b" c' "a b\\" 'a\\"b' 'é地'; do
    expect 2 '' "${cleave[@]}" walk one.bsp --mode "$odd"
    grep -qF -- "'$odd'" output.txt
done

# In a console there is a bar of progress, and names keep their letters. The textbook PVS of this hall takes hours.
"${cleave[@]}" generate hall --brushes 400 -o salle.map
python3 "$tests/platform/in_console.py" 'vis +\[[#.]{30}\]' "${cleave[@]}" compile salle.map --vis textbook --no-light
python3 "$tests/platform/in_console.py" 'où-Жук.map: error' "${cleave[@]}" compile où-Жук.map

# An editor's Stop button ends cleave, and with it the walkthrough.
walkthroughs_are() {
    for _ in $(seq 600); do
        [ "$(pgrep -cf "cleave-walk.*stopped-$$")" != "$1" ] || return 0
        sleep 0.05
    done
    echo "there were never $1 walkthroughs" >&2
    return 1
}
"${cleave[@]}" walk salle.map --vis textbook --screenshot "stopped-$$.png" 2>/dev/null &
walkthroughs_are 1
kill -s KILL $!
walkthroughs_are 0

# The DLLs export what the headers declare, and a game links either kind of library.
printf '#include <%s>\n' "$home"/include/cleave/*.h | cc -E -P -I"$home/include" - | grep -v '^static inline' |
    grep -oP '\bclv_\w+(?=\((?!\*))' | sort -u >declared.txt
x86_64-w64-mingw32-objdump -p "$home"/bin/libcleave*.dll | sed -n 's/^\t\[ *[0-9]*\] \([a-zA-Z_0-9]*\)$/\1/p' | sort |
    diff declared.txt -
expect 0 'Build files' cmake -S "$tests/install/game" -B game -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_PREFIX_PATH="$home" -DCMAKE_EXE_LINKER_FLAGS=-static
expect 0 '' cmake --build game
cp "$home"/bin/*.dll game
for kind in '' _shared; do
    expect 0 '' wine "game/bake$kind.exe" "$deep/Château.map" "baked$kind.bsp"
    cmp "baked$kind.bsp" one.bsp
    expect 0 'the floor is 2[0-9] below' wine "game/drop$kind.exe" one.bsp
done
