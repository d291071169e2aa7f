# shellcheck shell=bash
# For test scripts whose second argument is the sample map: moves to a scratch folder that has it
# as level.map, without the keys that take most of its lighting time.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sed -E 's/^"(_bounce|_dirt|_sunlight2|_sunlight_penumbra)" .*/"\1" "0"/' "$2" >"$scratch/level.map"
cp "${2%.map}.wad" "$scratch"
cd "$scratch" || exit 1

# Whether the programs are Windows', which know no links, limits or devices of this system, and need a screen.
under_wine() {
    [ -n "${CLEAVE_UNDER_WINE:-}" ]
}

# Pictures can be drawn without one.
drop_screen() {
    under_wine || unset DISPLAY WAYLAND_DISPLAY
}

# expect STATUS PATTERN COMMAND..., where an empty pattern asks only for the status
expect() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    "$@" >output.txt 2>&1 || status=$?
    if [ "$status" != "$wanted" ] || { [ -n "$pattern" ] && ! grep -aqE -- "$pattern" output.txt; }; then
        echo "'$*' should exit $wanted and say /$pattern/, but exited $status with:" >&2
        cat output.txt >&2
        exit 1
    fi
}
