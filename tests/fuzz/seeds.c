/* Sound inputs, small enough that a mutation is likely to hit something that matters. */
#include "base/text.h"
#include "fuzz/targets.h"
#include "support/corridor.h"
#include "support/maps.h"
#include "support/quake3_files.h"

static file_bytes bytes_of(const void *data, size_t size) {
    return (file_bytes){clv_duplicate(test_arena(), data, size), size};
}

static file_bytes text_of(const char *text) {
    return bytes_of(text, strlen(text));
}

static map *furnished_room(void) {
    map *source = map_new();
    add_text(source, "\"wad\" \"fuzz.wad\"\n\"_sunlight\" \"50\"\n\"fog\" \"0.1 1 1 1\"\n");
    add_room(source, V(-96, -96, 0), V(96, 96, 96));
    add_box(source, V(-8, -96, 0), V(8, 32, 96), "wall");
    add_box(source, V(-96, 64, 0), V(-64, 96, 16), "*water");
    add_entity(source, "func_detail");
    add_text(source, "\"_phong\" \"1\"\n");
    add_shape(source, ramp_shape(V(32, 32, 0), V(96, 64, 32)), "wall");
    add_entity(source, "func_door");
    add_text(source, "\"angle\" \"-1\"\n\"speed\" \"90\"\n\"target\" \"lamp\"\n");
    add_box(source, V(-80, -80, 0), V(-60, -60, 40), "wall");
    add_point(source, "light", V(-40, 0, 64));
    add_text(source, "\"_color\" \"1 0.5 0.2\"\n\"light\" \"200\"\n\"targetname\" \"lamp\"\n");
    add_point(source, "info_player_start", V(-40, 0, 40));
    source->options.light.enabled = true;
    source->options.threads = 1;
    return source;
}

/* Every dialect of face, a patch, a layer and each kind of comment. */
#define DIALECTS                                                                                             \
    "\xef\xbb\xbf// Game: Quake\r\n{ \"classname\" \"worldspawn\" \"_bounce\" \"1\" \"_dirt\" \"1\"\r\n"     \
    "{ ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a [ 0 1 0 0 ] [ 0 0 -1 nan ] 0 1 1 0 0 0\n"                             \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) \"b c\" 8 8 30 0.5 -2 ; note\n"                                           \
    "( 0 0 0 ) ( 64 0 0 ) ( 0 64 0 ) +1a 0 0 0 1 1 //TX1\n"                                                  \
    "( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) sky 0 0 0 1 1 }\n"                                                     \
    "{ patchDef2 { a ( 1 1 0 0 0 ) ( ( ( 0 0 0 0 0 ) ) ) } } }\n"                                            \
    "{ \"classname\" \"func_group\" \"_tb_type\" \"_tb_layer\" \"_tb_id\" \"1\" { brushDef {\n"              \
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) clip\n"                                     \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) clip\n"                                     \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) clip\n"                                     \
    "( 90 0 0 ) ( 0 0 90 ) ( 0 90 0 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) clip } } }\n"                            \
    "{ \"classname\" \"light\" \"origin\" \"60 60 60\" \"mangle\" \"225 -35 0\" \"delay\" \"2\" }\n"

#define PLACES_ITSELF                                                                                        \
    "{ \"classname\" \"misc_external_map\" \"_external_map\" \"fuzz.map\" \"origin\" \"99 0 0\"\n"           \
    "\"_external_map_classname\" \"func_wall\" \"_external_map_angle\" \"20\" \"_external_map_scale\" "      \
    "\"2\" }\n"

/* Keys with numbers for the mutator to spoil. */
#define LAMPS_AND_MOVERS                                                                                     \
    "{ \"classname\" \"light\" \"origin\" \"50 50 50\" \"light\" \"99\" \"wait\" \"2\" \"style\" \"1\" "     \
    "\"angle\" \"40\"\n"                                                                                     \
    "\"mangle\" \"225 -35 0\" \"_softangle\" \"20\" \"_deviance\" \"4\" \"_samples\" \"2\" \"_falloff\" "    \
    "\"99\" }\n"                                                                                             \
    "{ \"classname\" \"light\" \"origin\" \"9 9 70\" \"_surface\" \"b c\" \"_surface_offset\" \"2\" }\n"     \
    "{ \"classname\" \"light\" \"origin\" \"9 9 80\" \"_sun\" \"1\" \"_anglescale\" \"0.5\" \"_dirtscale\" " \
    "\"1\" }\n"                                                                                              \
    "{ \"classname\" \"func_plat\" \"height\" \"9\" \"speed\" \"9\" \"spawnflags\" \"0\" \"_minlight\" "     \
    "\"9\" {\n"                                                                                              \
    "(0 0 0) (0 1 0) (0 0 1) a 0 0 0 1 1 (0 0 0) (0 0 1) (1 0 0) a 0 0 0 1 1\n"                              \
    "(0 0 0) (1 0 0) (0 1 0) a 0 0 0 1 1 (9 0 0) (0 0 9) (0 9 0) a 0 0 0 1 1 } }\n"

file_bytes map_seed(uint32_t index) {
    static const char *const texts[] = {DIALECTS, DIALECTS PLACES_ITSELF, DIALECTS LAMPS_AND_MOVERS};
    if (index < CLV_COUNT_OF(texts)) return text_of(texts[index]);
    if (index > CLV_COUNT_OF(texts)) return (file_bytes){0};
    map *source = furnished_room();
    add_text(source, "}\n");
    const file_bytes text = bytes_of(source->text, source->size);
    map_free(source);
    return text;
}

/* Its names mean something in Half-Life, and its flags in Quake 2. */
file_bytes targets_seed(uint32_t index) {
    if (index) return (file_bytes){0};
    map *source = map_new();
    add_room(source, V(-64, -64, 0), V(64, 64, 96));
    add_box(source, V(-64, -64, 0), V(-32, 64, 16), FLAGGED("!cur_90", 524320, 9, 100));
    add_topped_shape(source, ramp_shape(V(32, 0, 0), V(64, 32, 16)), "BEVEL", FLAGGED("CLIP", 65536, 128, 0));
    add_entity(source, "func_areaportal");
    add_box(source, V(0, -64, 0), V(8, 64, 96), "AAATRIGGER");
    add_entity(source, "func_wall");
    add_text(source, "\"targetname\" \"a\"\n\"zhlt_minsmaxs\" \"0 0 0 8 8 8\"\n\"zhlt_lightflags\" \"2\"\n");
    add_topped_shape(source, box_shape(V(16, 16, 48), V(32, 32, 64)), FLAGGED("{fence", 0, 16, 0), "SKIP");
    add_point(source, "cycler", V(32, -32, 48));
    add_text(source, "\"zhlt_usemodel\" \"a\"\n");
    add_point(source, "light", V(-16, 0, 64));
    add_text(source, "\"_light\" \"255 200 100 80\"\n}\n");
    const file_bytes text = bytes_of(source->text, source->size);
    map_free(source);
    return text;
}

/* A box that is a room, with a solid and a loose sheet in it. Its faces are written in every way. */
#define ROOM_MODEL                                                                                           \
    "# metres\r\nmtllib absent.mtl\no room\nv 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\n"                            \
    "v 0 3 0\nv 4 3 0\nv 4 3 4\nv 0 3 4 1\nvt 0 0\nvt 1 0\nvt 0.5 1\nvn 0 1 0\nusemtl wall\n"                \
    "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2//1 3//1 7//1 6//1\nf 3 4 8 7\nf 4 1 \\\n5 8\n"
#define FURNITURE                                                                                            \
    "g rock\nv 1 0 1\nv 2 0 1\nv 1 0 2\nv 1.2 1.5 1.2\nf -4 -3 -2\nf -4 -1 -3\nf -3 -1 -2\nf -2 -1 -4\n"     \
    "o sail\nv 3 1 1 0.5 0.5 0.5\nv 3 2 3\nv 2.5 1 3\nusemtl cloth\ns 1\nf 13/1/1 14/2/1 15/3/1\nl 1 2\n"

file_bytes obj_seed(uint32_t index) {
    static const char *const texts[] = {ROOM_MODEL, ROOM_MODEL FURNITURE};
    return index < CLV_COUNT_OF(texts) ? text_of(texts[index]) : (file_bytes){0};
}

static void append(clv_bytes *bytes, const void *data, size_t size) {
    assert_true(clv_bytes_append(test_arena(), bytes, data, size));
}

#define PLY_ELEMENTS                                                                                         \
    "element vertex 3\nproperty uchar x\nproperty uchar y\nproperty uchar z\n"                               \
    "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n"

file_bytes ply_seed(uint32_t index) {
    static const char text[] = "ply\nformat ascii 1.0\n" PLY_ELEMENTS "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
    static const char binary[] =
        "ply\r\nformat binary_little_endian 1.0\r\n" PLY_ELEMENTS "\0\0\0\1\0\0\0\1\0\3\0\1\2";
    if (index == 0) return text_of(text);
    return index == 1 ? bytes_of(binary, sizeof binary - 1) : (file_bytes){0};
}

file_bytes gltf_seed(uint32_t index) {
    static const char json[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"children\": [1, 2]}, {\"name\": \"a\", \"mesh\": "
        "0, \"extras\": {\"b\": [1, 2]}}, {\"mesh\": 0, \"scale\": [1, 2, 3], \"translation\": [0, 3, 0]}], "
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"mode\": 4, \"material\": "
        "0}]}], "
        "\"materials\": [{\"alphaMode\": \"MASK\", \"alphaCutoff\": 0.5}], "
        "\"accessors\": [{\"bufferView\": 0, \"byteOffset\": 2, \"componentType\": 5121, \"count\": 3, "
        "\"type\": \"VEC3\"}], "
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 12}], "
        "\"buffers\": [{\"uri\": \"data:;base64,AAAAAAACAAAAAAMA\"}]}";
    if (index > 1) return (file_bytes){0};
    clv_bytes file = {0};
    if (index == 1) {
        append(&file, "glTF", 4);
        append(&file, (uint32_t[]){2, 20 + sizeof json - 1, sizeof json - 1}, 12);
        append(&file, "JSON", 4);
    }
    append(&file, json, sizeof json - 1);
    return (file_bytes){file.at, file.count};
}

file_bytes wad_seed(uint32_t index) {
    static const char *const names[] = {"plain", "+0frame", "+1frame", "wall", "{coloured", "palette"};
    static const char kinds[] = "DDDDC@";
    if (index) return (file_bytes){0};
    /* The entries share one lump, which is sound as a texture of either kind and as a palette. */
    struct {
        wad_texture_header header;
        uint8_t pixels[256 + 64 + 16 + 4], colour_count[2];
        clv_palette colours;
    } lump = {.header = {"plain", 16, 16, {40, 296, 360, 376}}, .pixels = {1, 2, 255}};
    clv_bytes file = {0};
    append(&file, "WAD2", 4);
    append(&file, (uint32_t[]){CLV_COUNT_OF(names), 12 + sizeof lump}, 8);
    append(&file, &lump, sizeof lump);
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++) {
        const uint32_t size = kinds[i] == '@' ? sizeof(clv_palette) : sizeof lump;
        char name[16] = "";
        snprintf(name, sizeof name, "%s", names[i]);
        append(&file, (uint32_t[]){12, size, size, (uint32_t)kinds[i]}, 16);
        append(&file, name, sizeof name);
    }
    return (file_bytes){file.at, file.count};
}

file_bytes pak_seed(uint32_t index) {
    if (index) return (file_bytes){0};
    const file_bytes wad = wad_seed(0);
    const struct {
        char name[56];
        uint32_t offset, size;
    } entries[] = {{"gfx/fuzz.wad", 12, (uint32_t)wad.size}, {"gfx/palette.lmp", 12, sizeof(clv_palette)}};
    clv_bytes file = {0};
    append(&file, "PACK", 4);
    append(&file, (uint32_t[]){12 + (uint32_t)wad.size, sizeof entries}, 8);
    append(&file, wad.data, wad.size);
    append(&file, entries, sizeof entries);
    return (file_bytes){file.at, file.count};
}

typedef struct {
    file_bytes own, wide, plain, decoupled, scaled, portals, light;
} compiled_files;

/* The tables that only a mesh fills. */
static void add_mesh_parts(clv_level *level) {
    clv_arena *arena = &level->arena;
    clv_bytes_append(arena, &level->names, "pipe\0guid", 10);
    CLV_PUSH(arena, level->element_names, (clv_element_name){.element = 1, .name = 0, .guid = 5});
    CLV_PUSH(arena, level->collision.triangles,
             (clv_triangle){.corners = {{0, 0, 8}, {90, 0, 8}, {0, 90, 8}}});
    CLV_EACH (clv_leaf_solids, leaf, level->collision.leaves)
        leaf->triangles = (clv_range){level->collision.members.count, 1};
    CLV_PUSH(arena, level->collision.members, 0);
    CLV_PUSH(arena, level->true_colours.textures, (clv_true_colour){0, 0});
    for (uint32_t i = 0; i < 8 * 8; i++) CLV_PUSH(arena, level->true_colours.pixels, i);
}

static file_bytes lit_with(clv_light_options light) {
    map *source = furnished_room();
    source->options.light = light;
    const file_bytes file = saved_bytes(compile(source));
    map_free(source);
    return file;
}

static const compiled_files *compiled(void) {
    static compiled_files files;
    if (files.own.data) return &files;
    map *source = furnished_room();
    clv_level *level = compile(source);
    CLV_EACH (clv_material, material, level->materials)
        material->texture.width = material->texture.height = 8;
    assert_true(clv_save_portals(level, scratch_path("seed.prt"), NULL));
    assert_true(clv_save_lit(level, scratch_path("seed.bsp"), NULL));
    files = (compiled_files){.own = saved_bytes(level),
                             .plain = without_bspx(level),
                             .portals = read_whole(scratch_path("seed.prt")),
                             .light = read_whole(scratch_path("seed.lit"))};
    level->prefers_extended = true;
    add_mesh_parts(level);
    files.wide = saved_bytes(level);
    files.decoupled = lit_with((clv_light_options){
        .enabled = true, .luxel_size = 48, .hdr = true, .grid = true, .grid_spacing = {12, 48, 48}});
    files.scaled = lit_with((clv_light_options){.enabled = true, .luxel_texels = 64, .directions = true});
    map_free(source);
    return &files;
}

file_bytes plain_bsp(void) {
    return compiled()->plain;
}

file_bytes bsp_seed(uint32_t index) {
    const file_bytes files[] = {compiled()->own, compiled()->wide, compiled()->plain, compiled()->decoupled,
                                compiled()->scaled};
    return index < CLV_COUNT_OF(files) ? files[index] : (file_bytes){0};
}

file_bytes prt_seed(uint32_t index) {
    if (index == 0) return compiled()->portals;
    clv_level *level = load_bytes(plain_bsp());
    const uint32_t leaves = clv_world_leaves(level);
    clv_level_free(level);
    const char *portals = "3 0 1 (0 0 0) (0 64 0) (0 0 64)\n4 1 2 (9 0 0) (9 9 0) (19 9 9) (19 0 9)\n"
                          "3 2 3 (40 0 0) (40 64 0) (40 0 64)\n";
    clv_bytes text = {0};
    if (index == 1) clv_text_append(test_arena(), &text, "PRT1\n%u\n3\n%s", leaves, portals);
    if (index == 2) clv_text_append(test_arena(), &text, "PRT1-AM\n4\n3\n%u\n%s", leaves, portals);
    for (uint32_t leaf = 0; index == 2 && leaf < leaves; leaf++)
        clv_text_append(test_arena(), &text, "%u\n", leaf % 4);
    return (file_bytes){text.at, text.count};
}

file_bytes half_life_seed(uint32_t index) {
    const corridor_form form = {CLV_DIALECT_HALF_LIFE, .swapped = index == 1, .decoupled = index == 1,
                                .light_padding = index};
    return index < 2 ? corridor_file(form) : (file_bytes){0};
}

file_bytes quake2_seed(uint32_t index) {
    const corridor_form form = {CLV_DIALECT_QUAKE2, .extended = index == 1, .no_pvs = index == 2,
                                .decoupled = index == 1, .light_padding = index == 2};
    return index < 3 ? corridor_file(form) : (file_bytes){0};
}

file_bytes other_bsp_seed(uint32_t index) {
    const clv_dialect dialect = CLV_DIALECT_HALF_LIFE + index;
    return dialect <= CLV_DIALECT_QUAKE3 ? corridor_file((corridor_form){.dialect = dialect})
                                         : (file_bytes){0};
}

file_bytes other_prt_seed(uint32_t index) {
    const clv_dialect dialect = CLV_DIALECT_HALF_LIFE + index;
    return dialect <= CLV_DIALECT_QUAKE3 ? text_of(corridor_portals(dialect)) : (file_bytes){0};
}

file_bytes lit_seed(uint32_t index) {
    return index ? (file_bytes){0} : compiled()->light;
}

/* The first has its page outside the file, which a page would be most of. */
file_bytes quake3_seed(uint32_t index) {
    q3_file file = q3_sample();
    if (index == 0) file.lumps[Q3_LIGHTMAPS].count = 0;
    return index < 2 ? q3_bytes(&file) : (file_bytes){0};
}
