#!/usr/bin/env bash
# Every command's help: its example works, a slip gets a suggestion, and the man pages and the completion
# know the same flags. And no command takes output that was lost for a success.
# usage: test_help.sh BIN_FOLDER SAMPLE.map SMALL.map READS_MESHES(0|1)
set -euo pipefail
root=$(dirname "$0")/../..
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
# shellcheck source=tools/cli/completion.bash
. "$root/tools/cli/completion.bash"
PATH=$1:$1/compat:$PATH
drop_screen

# A small room stands in for the sample, which takes long to light.
cp -r "$(dirname "$2")" maps
cp "$3" maps/cloister.map
"$root/cmake/man-pages.sh" cleave man

subcommands() {
    "$1" --help | awk -v program="$1" '/^  / { print program, $1 }'
}
completions() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _cleave cleave "${@: -1}" "${@: -2:1}"
    echo "${COMPREPLY[*]}"
}
to_full_disk() {
    "$@" >/dev/full
}
# The reader has gone. Unless its signal is ignored, the process simply dies.
to_closed_pipe() (
    trap '' PIPE
    exec > >(:)
    wait $!
    exec "$@"
)

mapfile -t commands < <(echo cleave && subcommands cleave && subcommands cleave-bench)
commands+=(cleave-walk cleave-bench qbsp vis light hlcsg hlbsp hlvis hlrad)
[ ${#commands[@]} -ge 25 ]
for command in "${commands[@]}"; do
    read -ra words <<<"$command"
    help=$("${words[@]}" --help)
    expect 1 'cannot write the result' to_full_disk "${words[@]}" --help
    expect 1 'cannot write the result' to_closed_pipe "${words[@]}" --help

    read -ra example < <(sed -n 's/^example: //p' <<<"$help")
    status=0
    case "${example[*]}" in # what would take long is cut short
    'cleave walk'*) example+=(--size 64x48 --screenshot seen.png) ;;
    'cleave clash'*) status=1 ;;
    'cleave-bench soak'*) example+=(--ticks 100 --courses 2) ;;
    'cleave-bench sweeps'*) example+=(--count 100 --rounds 1) ;;
    'cleave-bench pairs'*) example=("${example[@]:0:2}" 100 --frames 1) ;;
    esac
    expect $status '' "${example[@]}"
    [ "$status$4" != 11 ] || grep -q 'clashes among' output.txt

    flags=$(sed -nE 's/^  (-., )?(-[^ ]+).*/\2/p' <<<"$help")
    longest=$(awk 'length > length(most) { most = $0 } END { print most }' <<<"${flags:---help}")
    [[ $command == cleave* ]] && status=2 || status=1
    expect $status "did you mean $longest\?" "${words[@]}" "${longest}x"

    [[ $command == 'cleave '* ]] || continue
    expect 0 "^--help $(xargs <<<"$flags")$" completions "${words[@]}" -
    expect 0 "(^| )${words[1]}( |$)" completions cleave ''
    sed -nE 's/\\//g; s/^\.B (-., )?(-[^ ]+).*/\2/p' "man/cleave-${words[1]}.1" | diff - <(echo "$flags")
    cleave help "${words[1]}" | diff - <(echo "$help")
done
expect 0 '^hard$' completions cleave walk --mode h

expect 0 '^usage: cleave info' cleave info --hel
expect 2 'did you mean compile\?' cleave complie
expect 2 'did you mean --version\?' cleave --verison
expect 2 'did you mean soak\?' cleave-bench saok
expect 2 'did you mean --threads\?' cleave compile a.map --thread 2
expect 2 'did you mean --allow-leaks\?' cleave compile a.map -allowleaks
expect 2 'did you mean --output\?' cleave compile a.map --out=a.bsp
expect 2 'did you mean --output\?' cleave compile a.map -output
expect 2 'did you mean --height\?' cleave plot a.bsp -height 3
expect 2 "unknown option '--zebra'$" cleave compile a.map --zebra
expect 2 '--json takes no value' cleave info a.bsp --json=1
expect 2 'did you mean fast\?' cleave compile a.map --vis fats
expect 2 'did you mean full\?' cleave compare a.map --vis fast,FULL
expect 2 'did you mean default:balance=4\?' cleave compile a.map --splitter default:balnce=4
expect 2 'did you mean sky,water\?' cleave vis a.bsp --no-ambient sky,watre
expect 2 'did you mean stats,leaves\?' cleave walk a.bsp --show stats,leafs
expect 2 'did you mean deathmatch\?' cleave walk a.bsp --mode death
expect 2 'did you mean matrix\?' cleave plot a.bsp --view=matirx
expect 2 'did you mean caves\?' cleave generate cave
expect 2 "not 'stud'$" cleave compile a.map --vis stud # the complaint has "study" in it, which is no method

# Each way to give a value or an input.
cp maps/cloister.map ./-a.map
expect 0 '^joined.bsp' cleave compile -ojoined.bsp --vis=none --no-light -- -a.map

expect 1 'cannot write the result' to_full_disk cleave generate rooms
expect 1 'cannot write the result' to_full_disk cleave walk cloister.bsp --size 8x8 --turn-bench
expect 1 'cannot write the result' to_closed_pipe timeout 60 cleave compile maps/cloister.map --no-light --watch
