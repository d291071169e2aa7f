# shellcheck shell=bash
# For test scripts that have read expect.sh.

# box LOW HIGH TEXTURE: a cube's brush
box() {
    cat <<END
{
( $1 0 0 ) ( $1 1 0 ) ( $1 0 1 ) $3 0 0 0 1 1
( 0 $1 0 ) ( 0 $1 1 ) ( 1 $1 0 ) $3 0 0 0 1 1
( 0 0 $1 ) ( 1 0 $1 ) ( 0 1 $1 ) $3 0 0 0 1 1
( $2 0 0 ) ( $2 0 1 ) ( $2 1 0 ) $3 0 0 0 1 1
( 0 $2 0 ) ( 1 $2 0 ) ( 0 $2 1 ) $3 0 0 0 1 1
( 0 0 $2 ) ( 0 1 $2 ) ( 1 0 $2 ) $3 0 0 0 1 1
}
END
}

# entity CLASS [KEY VALUE]...
entity() {
    echo '{'
    printf '"%s" "%s"\n' classname "$@"
    echo '}'
}

# picture BYTES: a TGA of one pixel, from its blue, green and red as escapes
picture() {
    printf '\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0%b' "$1"
}

# make_project HAS_MESHES: room.map, which with `--game game` reads a file of each kind. `used` lists them.
make_project() {
    used=(room.map cloister.wad part.map textures/poster.png game/gfx/palette.lmp game/pak0.pak)
    mkdir -p textures game/gfx
    picture '\0\0\377' >textures/poster.png
    LC_ALL=C sed -i 's/@\(...palette\)/?\1/' cloister.wad # hides its palette, so that the game's is read
    head -c 768 cloister.wad >game/gfx/palette.lmp
    printf 'PACK\14\0\0\0\0\0\0\0' >game/pak0.pak
    printf '{\n"classname" "worldspawn"\n%s\n}\n' "$(box 32 48 poster)" >part.map
    {
        cat "$(dirname "$0")/../trenchbroom/room.map"
        entity light origin '-32 0 32' _color '1 0.5 0'
        entity misc_external_map _external_map part.map _external_map_classname func_wall
    } >room.map
    [ "$1" = 1 ] || return 0
    used+=(sign.obj sign.mtl paint.tga)
    printf 'mtllib sign.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n' >sign.obj
    printf 'newmtl paint\nmap_Kd paint.tga\n' >sign.mtl
    picture '\0\377\0' >paint.tga
    entity misc_mesh model sign.obj origin '-48 -48 -48' >>room.map
}
