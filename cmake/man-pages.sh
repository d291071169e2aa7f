#!/usr/bin/env bash
# Writes cleave.1 and a page for each command, from what --help prints.
# usage: man-pages.sh CLEAVE FOLDER
set -euo pipefail
cleave=$1 folder=$2
mkdir -p "$folder"
version=$("$cleave" --version)

# page NAME SUMMARY SEE_ALSO, with the help on standard input
page() {
    sed 's/\\/\\e/g; s/-/\\-/g' | awk -v name="$1" -v summary="$2" -v see="$3" -v version="$version" '
        function section(title) { if (current != title) print ".SH " title; current = title }
        NR == 1 { printf ".TH %s 1 \"\" \"%s\"\n.SH NAME\n%s \\- %s\n", toupper(name), version, name, summary }
        sub(/^usage: /, "") { section("SYNOPSIS"); print; next }
        sub(/^example: /, "") { section("EXAMPLE"); print ".EX\n" $0 "\n.EE"; next }
        sub(/^Exit status: /, "") { section("EXIT STATUS"); print; next }
        sub(/^  /, "") {
            section(/^\\-/ ? "OPTIONS" : "COMMANDS")
            match($0, /  +/)
            printf ".TP\n.B %s\n%s\n", substr($0, 1, RSTART - 1), substr($0, RSTART + RLENGTH)
            next
        }
        NF { section("DESCRIPTION"); print "\\&" $0 }
        END { section("SEE ALSO"); print see }' >"$folder/$1.1"
}

pages=
while read -r command summary; do
    help=$("$cleave" "$command" --help 2>/dev/null) || continue # walk, where it is left out
    page "cleave-$command" "$summary" "cleave(1)" <<<"$help"
    pages+="${pages:+, }cleave-$command(1)"
done < <("$cleave" --help | grep '^  ')
"$cleave" --help | page cleave "compile, check and walk through levels" "$pages"
