# shellcheck shell=bash
# The maps that game/ builds with cleave_add_map. For scripts that have sourced expect.sh.
maps="$PWD/my maps"

# make_game_maps CLEAVE
make_game_maps() {
    mkdir -p "$maps/art"
    cp cloister.wad "$maps/art"
    "$1" generate rooms --brushes 20 -o "$maps/first.map" >/dev/null
    cp "$maps/first.map" "$maps/prefab.map"
    echo '{ "classname" "worldspawn" } { "classname" "misc_external_map" "_external_map" "prefab.map" }' \
        >"$maps/second.map"
}

rebuilt_after_touching() {
    touch "$2"
    echo "rebuilt: $(cmake --build "$1" 2>&1 | sed -n 's/.*Compiling the level //p' | xargs)"
}

# expect_only_changed_maps_rebuilt BUILD_FOLDER
expect_only_changed_maps_rebuilt() {
    expect 0 '^rebuilt: $' rebuilt_after_touching "$1" "$maps/notes.txt"
    expect 0 '^rebuilt: first$' rebuilt_after_touching "$1" "$maps/art/cloister.wad"
    expect 0 '^rebuilt: second$' rebuilt_after_touching "$1" "$maps/prefab.map"
}
