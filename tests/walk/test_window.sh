#!/usr/bin/env bash
# Drives the real window: through the chapel's doors, up the library's lift, and through reloads.
# usage: xvfb-run test_window.sh CLEAVE SAMPLE.map
set -euo pipefail
cleave=$1 sample=$2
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
    "$cleave" walk "${3:-level.bsp}" --eye "$1" --yaw "$2" --size 320x240 --mode hard >last 2>log &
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
