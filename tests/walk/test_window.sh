#!/usr/bin/env bash
# Drives the real window: holds W, and finds that the player walked up to the wall and stopped there.
# usage: xvfb-run test_window.sh CLEAVE SAMPLE.map
set -euo pipefail
cleave=$1 sample=$2
scratch=$(mktemp -d)
# Along the west walk to the north wall, whose face is at y = 400. The player is 32 units wide.
"$cleave" walk "$sample" --eye -336,0,46 --yaw 90 --size 320x240 >"$scratch/last" 2>"$scratch/log" &
walker=$!
trap 'kill "$walker" 2>/dev/null || true; rm -rf "$scratch"' EXIT

# The title shows the eye.
wait_for_title() {
    for _ in $(seq 300); do
        window=$(xdotool search --onlyvisible --name "$1" | head -1) && return 0
        sleep 0.1
    done
    echo "no window titled '$1'; found '$(xdotool search --name Cleave getwindowname)'" >&2
    cat "$scratch/log" >&2
    return 1
}

wait_for_title 'eye -336.0,0.0,46.0'
xdotool windowfocus --sync "$window"
xdotool keydown w
wait_for_title 'eye -336.0,384.0,46.0'
sleep 0.5
xdotool keyup w
xdotool mousemove_relative -- -50 0
sleep 0.2
xdotool mousemove_relative -- -50 0
sleep 0.5
xdotool key Escape
wait "$walker"

read -r _ eye _ yaw _ <"$scratch/last"
echo "stopped at $eye, facing $yaw"
[[ $eye =~ ^-336.00,383.9[0-9],46.0[0-9]$ ]]
[ "${yaw%.*}" -gt 92 ]
