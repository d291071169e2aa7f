#!/usr/bin/env bash
# How the converter is found, and what becomes of its failures. Scripts stand in for it.
# usage: test_ifc_commands.sh CLEAVE SAMPLE_MAP
set -euo pipefail
cleave=$1
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/../cli/expect.sh"

mkdir temporary 'my tools'
export TMPDIR=$PWD/temporary
unset CLEAVE_IFCCONVERT
printf "ISO-10303-21;HEADER;FILE_SCHEMA(('IFC4'));ENDSEC;DATA;ENDSEC;END-ISO-10303-21;" >a.ifc

stand_in() {
    printf '#!/bin/sh\necho half >model.obj.tmp\n%s\n' "$2" >"my tools/$1"
    chmod +x "my tools/$1"
}
stand_in IfcConvert 'echo "from the path" >&2; exit 3'
stand_in other 'echo "from the variable"; exit 4'
stand_in crash 'kill -KILL $$'
stand_in garble 'printf "g id-1\nf 1 2 3\n" >model.obj'
stand_in hang "echo \$\$ >'$PWD/pid.new'; mv '$PWD/pid.new' '$PWD/pid'; exec sleep 60"
export PATH="$PWD/my tools:$PATH"

expect 1 '^a.ifc: error: the IFC converter .*IfcConvert failed, with exit status 3: from the path' "$cleave" compile a.ifc
export CLEAVE_IFCCONVERT=other
expect 1 'exit status 4: from the variable' "$cleave" clash a.ifc
expect 1 'was ended by signal 9' "$cleave" clash a.ifc --ifc-converter 'my tools/crash'
expect 1 'a face that cannot be read: f 1 2 3' "$cleave" compile a.ifc --ifc-converter garble
expect 1 'only through a converter; install' "$cleave" compile a.ifc --ifc-converter none
expect 1 'which CLEAVE_IFCCONVERT names, is no program' env CLEAVE_IFCCONVERT='other; true' "$cleave" compile a.ifc
expect 1 'no temporary folder' env TMPDIR=missing "$cleave" compile a.ifc
[ -z "$(ls -A temporary)" ]

# soon COMMAND...
soon() {
    for _ in {1..600}; do
        if "$@"; then return; fi
        sleep 0.05
    done
    echo "'$*' never came true" >&2
    exit 1
}
has_ended() {
    [[ $(ps -o stat= -p "$1") != *[RSD]* ]]
}
"$cleave" compile a.ifc --ifc-converter hang 2>output.txt &
soon test -e pid
kill -KILL $!
soon rmdir temporary 2>/dev/null
soon has_ended "$(cat pid)"
