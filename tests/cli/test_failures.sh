#!/usr/bin/env bash
# However a command is cut short, the last good output stays whole.
# usage: test_failures.sh CLEAVE SAMPLE.map
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
cp "$1" cleave # where another user can run it

./cleave generate rooms --brushes 30 -o small.map
expect 0 'with a PVS' ./cleave compile small.map
cp small.bsp good.bsp
commands=('compile small.map --vis none' 'vis small.bsp --vis none' 'light small.bsp --dirt')
as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)

# The disk takes 8 KiB more. Unless its signal is ignored, the process dies there, half way through writing.
on_full_disk() (
    trap '' XFSZ
    ulimit -f 8
    exec "$@"
)
killed_while_writing() (
    ulimit -c 0 -f 8
    "$@" || echo "ended by $(kill -l $?)"
)
in_read_only_folder() {
    local user=() status=0
    [ "$(id -u)" != 0 ] || user=("${as_nobody[@]}")
    chmod 555 .
    "${user[@]}" "$@" || status=$?
    chmod 700 .
    return $status
}

! under_wine || commands=()
for command in "${commands[@]}"; do
    read -ra words <<<"$command"
    expect 1 'small.(bsp|lit): error: cannot write the file: File too large' on_full_disk ./cleave "${words[@]}"
    expect 1 'small.(bsp|lit): error: cannot write the file: Permission' in_read_only_folder ./cleave "${words[@]}"
    [ -z "$(find . -name '*.part')" ]
    expect 0 'ended by XFSZ' killed_while_writing ./cleave "${words[@]}"
    rm -f small.*.part # left only where the file system has no nameless files
    cmp small.bsp good.bsp
done

# A trail from an earlier leak that cannot be removed would mislead the editor. It takes two users to show.
if [ "$(id -u)" = 0 ] && ! under_wine; then
    chmod 1777 .
    touch other.pts
    expect 1 'other.pts: error: cannot remove' "${as_nobody[@]}" ./cleave compile small.map -o other.bsp
fi

# Stopped once the first stage has reported. The textbook PVS of this hall would take hours.
./cleave generate hall --brushes 400 -o hall.map
for signal in INT KILL; do
    mkfifo progress
    env --default-signal=INT ./cleave compile hall.map --vis textbook -o small.bsp 2>progress &
    { grep -qm1 '^read' && kill -s "$signal" $! && cat; } <progress >/dev/null
    wait $! || [ "$(kill -l $?)" = "$signal" ]
    rm progress
    cmp small.bsp good.bsp
done
