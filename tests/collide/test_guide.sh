#!/usr/bin/env bash
# Compiles each program in the library's guide, runs it, and compares its output with the block after it.
# usage: test_guide.sh SOURCE_FOLDER CLEAVE LIBRARY COMPILER [FLAG...]
set -euo pipefail
source=$1 cleave=$2 library=$3
shift 3
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

awk '/^```/ { file = "" } file { print > file } /^```c$/ { file = ++n ".c" } /^```text$/ { file = n ".txt" }' \
    "$source/docs/library.md" "$source"/docs/{movers,level-data,drawing}.md
"$cleave" compile "$source/docs/examples/room.map" -o room.bsp --light-grid
"$cleave" compile "$source/docs/examples/vault/vault.map" -o vault.bsp --no-light
for example in *.c; do
    "$@" -Wall -Wextra -Werror "$example" -I "$source/runtime/include" "$library" -lm -o example
    ./example | diff "${example%.c}.txt" -
done
