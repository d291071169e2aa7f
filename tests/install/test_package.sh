#!/usr/bin/env bash
# Makes the tarball, unpacks it elsewhere, and uses each part of it as a stranger would.
# usage: test_package.sh BUILD_FOLDER SAMPLE.map
set -euo pipefail
here=$(realpath "$(dirname "$0")")
game=$here/game
# shellcheck source=tests/cli/expect.sh
. "$here/../cli/expect.sh"
# shellcheck source=tests/install/game_maps.sh
. "$here/game_maps.sh"

expect 0 'tar.gz generated' cpack --config "$1/CPackConfig.cmake" -G TGZ -B .
mkdir root
tar -xf cleave-*.tar.gz -C root --strip-components 1
root=$PWD/root
libraries=$(dirname "$(find "$root" -name libcleave.a)")
export PATH=$root/bin:$PATH PKG_CONFIG_PATH=$libraries/pkgconfig

expect 0 'with a PVS' cleave compile root/share/cleave/maps/cloister.map -o sample.bsp --no-light --strict
expect 0 'clusters' root/libexec/cleave/vis sample.bsp
if [ -e root/bin/cleave-walk ]; then
    expect 0 'fps' env -u DISPLAY -u WAYLAND_DISPLAY cleave walk sample.bsp --size 64x48 --turn-bench
fi
expect 0 '^\.B \\-\\-wad\\-path DIR$' cat root/share/man/man1/cleave-compile.1
expect 0 'cleave-trace\(1\)' cat root/share/man/man1/cleave.1

completions() {
    # shellcheck source=tools/cli/completion.bash
    . root/share/bash-completion/completions/cleave
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _cleave cleave "${@: -1}" "${@: -2:1}"
    echo "${COMPREPLY[*]}"
}
expect 0 '^compile compare$' completions cleave comp
expect 0 '^--output$' completions cleave compile a.map --ou
expect 0 '^fast full$' completions cleave compile --vis f

# The shared libraries export what the headers declare: all of it, once, and nothing else.
printf '#include <%s>\n' root/include/cleave/*.h | cc -E -P -I. -Iroot/include - | grep -v '^static inline' |
    grep -oP '\bclv_\w+(?=\((?!\*))' | sort -u >declared.txt
nm -D --defined-only "$libraries"/libcleave*.so | awk 'NF == 3 { print $3 }' | sort | diff declared.txt -
expect 1 '^0$' grep -cvxFf declared.txt "$here/released_functions.txt"

# Each header stands alone, in C and in C++.
for header in root/include/cleave/*.h; do
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iroot/include -x c "$header"
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iroot/include -x c++ "$header"
done
version=$(cc -E -P -Iroot/include -include cleave/types.h - <<<'CLV_VERSION_MAJOR.CLV_VERSION_MINOR.CLV_VERSION_PATCH' |
    tail -n 1 | tr -d ' ')
expect 0 "^cleave $version$" cleave --version
expect 0 "^$version$" pkg-config --modversion cleave

floor='the floor is 2[0-9] below'
read -ra flags < <(pkg-config --cflags --libs cleave)
cc "$game/drop.c" "${flags[@]}" -o drop
expect 0 "$floor" env LD_LIBRARY_PATH="$libraries" ./drop sample.bsp
expect 1 '^0$' grep -ciE 'sdl|libgl|assimp|gomp|jansson' <(readelf -d "$libraries/libcleave.so" | grep NEEDED)
read -ra flags < <(pkg-config --cflags --libs --static cleave-compiler)
cc "$game/bake.c" "$libraries"/libcleave{_compiler,}.a "${flags[@]}" -o bake
LD_LIBRARY_PATH=$libraries ./bake root/share/cleave/maps/cloister.map baked.bsp
cmp baked.bsp sample.bsp

make_game_maps cleave
expect 0 'Build files' cmake -S "$game" -B build -DCMAKE_PREFIX_PATH="$root" -DMAPS="$maps"
expect 0 'two.bsp: BSP29' cmake --build build --parallel 2
for kind in '' _shared; do
    "build/bake$kind" root/share/cleave/maps/cloister.map "baked$kind.bsp"
    cmp "baked$kind.bsp" sample.bsp
    expect 0 "$floor" "build/drop$kind" sample.bsp
done
expect_only_changed_maps_rebuilt build

# The manual's game builds where it is installed, and finds its textures.
if [ -e root/bin/cleave-walk ]; then
    expect 0 'Build files' cmake -S root/share/doc/cleave/docs/examples/vault -B vault -DCMAKE_PREFIX_PATH="$root"
    expect 0 'vault.bsp: BSP29' cmake --build vault --parallel 2
    expect 0 'maps/cloister.wad' cat vault/vault_level.d
fi
