#!/usr/bin/env bash
# Drives the real window: through the chapel's doors, up the library's lift,
# through reloads, and to a map's faults.
# usage: xvfb-run test_window.sh CLEAVE SAMPLE.map HAS_MESHES
set -euo pipefail
cleave=$1 sample=$2 has_meshes=$3
scratch=$(mktemp -d)
walker=
trap 'kill "$walker" 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
"$cleave" compile "$sample" -o level.bsp --no-light >/dev/null 2>&1

eventually() {
    for _ in $(seq 600); do
        "$@" && return 0
        sleep 0.05
    done
    echo "never true: $*; the title is '$(xdotool search --name Cleave getwindowname)'" >&2
    cat log >&2
    return 1
}

# The title shows the eye.
eye_is() {
    window=$(xdotool search --onlyvisible --name "eye $1," | head -1)
}

start() {
    "$cleave" walk "${3:-level.bsp}" --eye "$1" --yaw "$2" --size 320x240 --mode hard "${@:4}" >last 2>log &
    walker=$!
    eventually eye_is "$1"
    xdotool windowfocus --sync "$window"
}

stop() {
    xdotool key Escape
    wait "$walker"
    read -r _ eye _ yaw _ <last
    echo "stopped at $eye, facing $yaw"
}

# The doors are at y = 424. Up the aisle and the steps, the altar's top stops the player at y = 1152.
start 0.0,330.0,46.0 90
xdotool keydown shift keydown w
eventually eye_is 0.0,1152.0,78.0
xdotool keyup w keyup shift
xdotool click 1
eventually grep -q 'line [0-9]*: stained_glass\|line [0-9]*: plaster' log
xdotool windowsize --sync "$window" 400 200
sleep 0.3
xdotool key 9 F12
eventually test -s cleave-001.png
[ "$(od -An -tu1 -j16 -N8 cleave-001.png | xargs)" = "0 0 1 144 0 0 0 200" ]
xdotool mousemove_relative -- -50 0
sleep 0.2
xdotool mousemove_relative -- -50 0
sleep 0.3
stop
[ "${yaw%.*}" -gt 92 ]
grep -q -- '--mode hard --show map$' last

# Onto the lift, up 192 units, and across the library to its shelves.
start -380.0,240.0,46.0 180
xdotool keydown w
eventually eye_is -928.0,240.0,238.0
xdotool keyup w
head -c 100 level.bsp >broken.bsp
mv level.bsp good.bsp
mv broken.bsp level.bsp
eventually grep -q 'level.bsp: error' log
mv good.bsp level.bsp
eventually grep -q Reloaded log
stop
[[ $eye =~ ^-927.9[0-9],240.00,238.0[0-9]$ ]]

# A source comes in steps. Each save warns once, and one that moves no brush builds no tree.
cp "$(dirname "$sample")"/*.wad .
add_lamp() {
    printf '{\n"classname" "light"\n"origin" "%s 330 100"\n"wait" "soon"\n}\n' "$1" | cat "$sample" - >saved
    cat >>saved <<'END'
{
"classname" "func_stray"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) plaster 0 0 0 1 1
( 8 0 0 ) ( 8 0 1 ) ( 8 1 0 ) plaster 0 0 0 1 1
( 0 300 0 ) ( 0 300 1 ) ( 1 300 0 ) plaster 0 0 0 1 1
( 0 308 0 ) ( 1 308 0 ) ( 0 308 1 ) plaster 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) plaster 0 0 0 1 1
( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) plaster 0 0 0 1 1
}
}
END
    mv saved level.map
}
add_lamp 0
start 0.0,330.0,46.0 90 level.map
eventually grep -q Finished log
add_lamp 32
eventually grep -q Reloaded log
stop
[ "$(grep -c 'warning: wait' log)" = 2 ]
[ "$(grep -c 'note: .* 1 func_stray' log)" = 2 ]
[ "$(grep -c '^tree ' log)" = 1 ]

# A mapper's keys: pick a lamp, go to a warning about it, save a leak and fly to that.
# The folder's only FGD is taken, and its lamp is wide enough to be under the crosshair.
printf '@PointClass size(40 40 40) color(255 0 255) = light []\n' >mod.fgd
add_lamp 0
start 15.0,250.0,100.0 90 level.map --fly --vis none --no-light
# Under Wine a click is lost while the window takes the focus. An answer to a key shows that it has.
xdotool key F12
eventually test -s cleave-002.png
xdotool click 1
eventually grep -q '^entity [0-9]*: "classname" "light" "origin" "0 330 100" "wait" "soon"$' log
xdotool key u
eventually eye_is '-63.3,285.7,120.7'
printf '{\n"classname" "info_player_coop"\n"origin" "9000 0 0"\n}\n' | cat level.map - >saved
mv saved level.map
eventually grep -q 'error: leak' log
xdotool key l g
eventually eye_is '[89][0-9.]*,[-0-9.]*,[-0-9.]*'
stop
grep -q -- '--fly --mode hard --hide entities$' last

# A review of models starts without the entities, so showing them takes a flag.
if [ "$has_meshes" = 1 ]; then
    start 64.0,-64.0,64.0 0 "${sample%/*}/pump_house.obj" --clashes --fly --vis none --no-light
    xdotool key g
    stop
    grep -q -- '--show entities' last
fi
