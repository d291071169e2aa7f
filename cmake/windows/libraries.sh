#!/usr/bin/env bash
# Builds libraries for Windows from Debian's source packages, into build-windows/libraries. Each is built once.
# usage: libraries.sh LIBRARY..., each after those that it needs
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
prefix=$root/build-windows/libraries
work=$root/build-windows/sources
target=x86_64-w64-mingw32
mkdir -p "$prefix"/{include,lib/pkgconfig,licences,built} "$work"

# unpack PACKAGE, into a folder of that name
unpack() {
    rm -rf "${work:?}/$1"
    (cd "$work" && "$root/tools/private-apt" "$work/apt" deb-src source --download-only "$1")
    dpkg-source -x "$work/$1"_*.dsc "$work/$1"
    rm "$work/$1"_*
    cp "$work/$1/debian/copyright" "$prefix/licences/$1.txt"
}

# build PACKAGE [CMAKE_OPTION...]
build() {
    cmake -S "$work/$1" -B "$work/$1/for-windows" -G Ninja --toolchain "$root/cmake/windows/toolchain.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR:STRING=lib -DBUILD_SHARED_LIBS=OFF "${@:2}"
    cmake --build "$work/$1/for-windows" --parallel "$(nproc)" --target install
}

# describe NAME LINKER_FLAGS [FOLDER_OF_HEADERS], for pkg-config
describe() {
    cat >"$prefix/lib/pkgconfig/$1.pc" <<END
Name: $1
Description: $1
Version: 0
Cflags: -I"$prefix/include/${3:-}"
Libs: -L"$prefix/lib" $2
END
}

# archive NAME SOURCE..., for what has no CMake build
archive() (
    mkdir "$work/$1-objects"
    cd "$work/$1-objects"
    $target-gcc-posix -O2 -I"$prefix/include" -c "${@:2}"
    $target-ar rcs "$prefix/lib/lib$1.a" ./*.o
    rm -r "$work/$1-objects"
)

# notices PACKAGE...: of those that are installed here
notices() {
    for package in "$@"; do cp "/usr/share/doc/$package/copyright" "$prefix/licences/$package.txt"; done
}

# headers PACKAGE NAME...: those that are the same on every system. Links keep this system's others out.
headers() {
    for name in "${@:2}"; do ln -sfn "$name" "$prefix/include"; done
    notices "$1"
}

# What the compiler links in, and glad generates.
make_toolchain() {
    notices gcc-mingw-w64-base mingw-w64-common python3-glad
}

make_cglm() {
    headers libcglm-dev /usr/include/cglm
}

make_stb() {
    headers libstb-dev /usr/include/stb
}

# Only the tests link it.
make_stb_library() {
    archive stb -DSTB_IMAGE{,_WRITE}_IMPLEMENTATION -DSTBI{,W}_WINDOWS_UTF8 -xc "$prefix"/include/stb/stb_image{,_write}.h
    describe stb -lstb
}

make_zlib() {
    unpack zlib
    cp "$work"/zlib/{zlib,zconf}.h "$prefix/include"
    archive z "$work"/zlib/*.c
    describe zlib -lz
    mkdir -p "$prefix/include/minizip"
    cp "$work"/zlib/contrib/minizip/*.h "$prefix/include/minizip"
    archive minizip "$work"/zlib/contrib/minizip/{ioapi,unzip,zip}.c
    describe minizip '-lminizip -lz' minizip
}

make_png() {
    unpack libpng1.6
    build libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF -DZLIB_LIBRARY="$prefix/lib/libz.a"
}

make_jpeg() {
    unpack libjpeg-turbo
    build libjpeg-turbo -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON
}

make_jansson() {
    unpack jansson
    # Microsoft's printf would round some numbers the other way.
    build jansson -DCMAKE_C_FLAGS=-D__USE_MINGW_ANSI_STDIO=1 \
        -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
}

make_sdl() {
    unpack libsdl2
    build libsdl2 -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON \
        -DSDL_{AUDIO,RENDER,POWER,VULKAN}=OFF
    # Its own description makes a program with no console.
    sed -i 's/ -mwindows//g; s/-Dmain=SDL_main//g' "$prefix/lib/pkgconfig/sdl2.pc"
}

make_assimp() {
    unpack assimp
    headers libutfcpp-dev /usr/include/utf8cpp/utf8{,.h}
    # Debian's copy asks for Draco, which nothing here uses, and lacks the file with the DLL's version.
    touch "$prefix/draco-config.cmake"
    sed -i '/res\/assimp.rc/d' "$work/assimp/code/CMakeLists.txt"
    build assimp -DBUILD_SHARED_LIBS=ON -DCMAKE_CXX_FLAGS="-I\"$prefix/include\"" \
        -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG -s' -DCMAKE_SHARED_LINKER_FLAGS="-static -L\"$prefix/lib\"" \
        -DZLIB_LIBRARY="$prefix/lib/libz.a" \
        -DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_{OBJ,GLTF,STL,PLY,IFC}_IMPORTER=ON \
        -DASSIMP_{BUILD_{ALL_IMPORTERS_BY_DEFAULT,ASSIMP_TOOLS,TESTS,ZLIB},WARNINGS_AS_ERRORS}=OFF
}

make_cmocka() {
    unpack cmocka
    build cmocka -DWITH_EXAMPLES=OFF -DUNIT_TESTING=OFF -DWITH_STATIC_LIB=ON
    describe cmocka -lcmocka-static
    rm "$prefix/licences/cmocka.txt" # only the tests link it
}

for library in "$@"; do
    [ ! -e "$prefix/built/$library" ] || continue
    echo "Building $library for Windows"
    log=$work/$library.log
    trap 'tail -n 30 "$log" >&2; echo "That failed. All that it said is in $log" >&2' EXIT
    ("make_$library") >"$log" 2>&1
    trap - EXIT
    touch "$prefix/built/$library"
done
