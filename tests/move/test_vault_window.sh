#!/usr/bin/env bash
# Drives the example game's window, whose title has its latest message.
# usage: xvfb-run test_vault_window.sh VAULT
set -euo pipefail
scratch=$(mktemp -d)
cd "$scratch"
"$1" &
vault=$!
trap 'kill "$vault" 2>/dev/null || true; rm -rf "$scratch"' EXIT

says() {
    for _ in $(seq 600); do
        window=$(xdotool search --onlyvisible --name "$1") && return 0
        sleep 0.05
    done
    echo "the title never says '$1'" >&2
    return 1
}

says 'Find the vault'
xdotool windowsize "$window" 320 180 windowfocus --sync "$window" key F9
says 'Cannot read'
xdotool key F5
says Saved
xdotool keydown w
says 'Someone is coming'
xdotool keyup w key F9
says Loaded
xdotool keydown w
says 'Someone is coming' # the trigger that works only once is back
truncate --size=-1 vault.sav
xdotool keyup w key F9
says damaged
xdotool key Escape
wait "$vault"
