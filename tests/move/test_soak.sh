#!/usr/bin/env bash
# A short soak of the sample level, and its sweeps against its clip hull.
# usage: test_soak.sh BIN_FOLDER SAMPLE.map
set -euo pipefail
level=$(mktemp -d)/sample.bsp
trap 'rm -r "$(dirname "$level")"' EXIT

"$1/cleave" compile "$2" -o "$level" --vis none --no-light
"$1/cleave-bench" soak "$level" --ticks 100000 --courses 12
"$1/cleave-bench" sweeps "$level" --count 5000 --rounds 1
"$1/cleave-bench" pairs 100 --frames 2
"$1/cleave-bench" pairs 1 # whose frames take under a microsecond
