/* glTF and MTL as their specifications have them, seen in the soup that they are read into. */
#include "mesh/models.h"

#include "base/text.h"
#include "source/import/axes.h"
#include "source/import/webp.h"

#include <stb/stb_image_write.h>

/* Its square is from (0 0 0) to (1 0 -1), with the picture's top left at (0 0 -1). A test's own members take
 * the place of these. */
static const char frame_text[] =
    "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'materials':[{}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},'indices':3,'"
    "material':0}]}],"
    "'textures':[{'source':0,'sampler':0}],'samplers':[{}],'images':[{'uri':'four%%20greys.png'}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC2'},"
    "{'bufferView':0,'byteOffset':80,'componentType':5123,'normalized':true,'count':4,'type':'VEC2'},"
    "{'bufferView':0,'byteOffset':128,'componentType':5121,'count':6,'type':'SCALAR'},{%s}],"
    "'bufferViews':[{'buffer':0,'byteLength':134},{'buffer':0,'byteOffset':96,'byteLength':32,'byteStride':8}"
    "],"
    "'buffers':[{'byteLength':134,'uri':'my%%20square.bin'}]%s%s}";

#define SQUARE(rest) "'meshes':[{'primitives':[{" rest "}]}]"
#define PICTURED(texture, rest)                                                                              \
    "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0" texture "}}" rest "}]"
#define MOVED(how) ",'extensions':{'KHR_texture_transform':{" how "}}"
#define FIRST_THREE "'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'"

/* The picture's quarters have the greys 10, 20, 30 and 40, row by row, and alphas of five times that. */
static int write_parts(void **state) {
    const struct {
        float positions[12], uvs[8];
        uint16_t flipped_uvs[8];
        int16_t quantised[16];
        uint8_t indices[6];
    } square = {{0, 0, 0, 1, 0, 0, 1, 0, -1, 0, 0, -1},
                {0, 1, 1, 1, 1, 0, 0, 0},
                {65535, 65535, 0, 65535, 0, 0, 65535, 0},
                {0, 0, 0, 9, 32767, 0, 0, 9, 32767, 0, -32768, 9, 0, 0, -32767, 9},
                {0, 1, 2, 0, 2, 3}};
    write_scratch("my square.bin", &square, sizeof square);
    uint8_t pixels[2 * 16 * 16];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)((1 + i / 2 % 16 / 8 + 2 * (i / 256)) * (i % 2 ? 50 : 10));
    return !stbi_write_png(scratch_path("four greys.png"), 16, 16, 2, pixels, 0);
}

typedef struct {
    bool done;
    clv_soup soup;
    clv_error error;
    char messages[1024];
} reading;

static reading read_named(const char *name) {
    map *job = map_new();
    reading made = {0};
    clv_context context = clv_context_start(&job->options, scratch_path(name), &made.error);
    const file_bytes file = read_whole(context.file);
    made.done = clv_soup_read(test_arena(), (clv_span){file.data, file.size}, &(clv_texture_budget){0},
                              CLV_KEEP_START_MESHES, &context, &made.soup);
    memcpy(made.messages, job->messages, sizeof made.messages - 1);
    map_free(job);
    return made;
}

/* `accessor` becomes accessors[4]. */
static reading try_gltf(const char *members, const char *accessor) {
    char *text = clv_text_format(test_arena(), frame_text, accessor, *members ? "," : "", members);
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    write_text("a.gltf", text);
    return read_named("a.gltf");
}

static clv_soup read_gltf(const char *members, const char *accessor) {
    const reading made = try_gltf(members, accessor);
    if (!made.done) fail_msg("%s", made.error.message);
    assert_string_equal(made.messages, "");
    return made.soup;
}

static void check_shape(clv_soup soup, double area, clv_vec low, clv_vec high) {
    double sum = 0;
    for (uint32_t i = 0; i < soup.triangles.count; i++) sum += clv_length(clv_soup_area_vector(&soup, i)) / 2;
    assert_near(sum, area, 1e-6);
    assert_near(clv_distance(soup.bounds.min, low) + clv_distance(soup.bounds.max, high), 0, 1e-6);
}

/* At (x 0 -y), as a renderer that repeats every picture would find it. */
static const uint8_t *texel_at(const clv_soup *soup, double x, double y) {
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        double uv[2] = {0}, least = 1;
        for (uint32_t j = 0; j < 3; j++) {
            const clv_vec a = clv_sub(clv_soup_corner(soup, i, (j + 1) % 3), V(x, 0, -y)),
                          b = clv_sub(clv_soup_corner(soup, i, (j + 2) % 3), V(x, 0, -y));
            const double weight = clv_cross(a, b).y / clv_soup_area_vector(soup, i).y;
            for (int axis = 0; axis < 2; axis++)
                uv[axis] += weight * soup->vertices.at[soup->triangles.at[i].corners[j]].uv[axis];
            least = weight >= 0 ? least : -1;
        }
        if (least < 0) continue;
        const clv_image *picture = &soup->materials.at[soup->triangles.at[i].material].picture;
        assert_non_null(picture->rgba);
        return picture->rgba + 4 * ((size_t)((uv[1] - floor(uv[1])) * picture->height) * picture->width +
                                    (size_t)((uv[0] - floor(uv[0])) * picture->width));
    }
    fail_msg("no triangle is at (%g %g)", x, y);
    return NULL;
}

/* The tens of the greys, at the middles of so many cells, row by row from the top left. */
static void check_greys(clv_soup soup, int columns, const char *wanted) {
    char found[64] = {0};
    const int rows = (int)strlen(wanted) / columns;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            found[row * columns + column] =
                (char)('0' + *texel_at(&soup, (column + 0.49) / columns, 1 - (row + 0.52) / rows) / 10);
    assert_string_equal(found, wanted);
}

static void numbers_come_in_any_form(void **state) {
    const char *own = SQUARE("'attributes':{'POSITION':4},'indices':3");
    check_shape(read_gltf("", ""), 1, V(0, 0, -1), V(1, 0, 0));
    check_shape(
        read_gltf(own, "'bufferView':1,'componentType':5122,'normalized':true,'count':4,'type':'VEC3'"), 1,
        V(0, 0, -1), V(1, 0, 0));
    check_shape(read_gltf(own, "'bufferView':1,'componentType':5122,'count':4,'type':'VEC3'"),
                32767 * 32767.5, V(0, 0, -32768), V(32767, 0, 0));
    /* Items 0, 1 and 2 of four zeros take the first three corners. */
    check_shape(
        read_gltf(
            own,
            "'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':3,"
            "'indices':{'bufferView':0,'byteOffset':128,'componentType':5121},'values':{'bufferView':0}}"),
        0.5, V(0, 0, -1), V(1, 0, 0));
    const clv_soup fan = read_gltf(SQUARE("'attributes':{'POSITION':0},'mode':6"), ""),
                   strip = read_gltf(SQUARE("'attributes':{'POSITION':0},'mode':5"), "");
    assert_true(clv_near(clv_soup_corner(&fan, 1, 0), V(0, 0, 0), 1e-9));
    assert_true(clv_near(clv_soup_corner(&strip, 1, 0), V(1, 0, 0), 1e-9));
    assert_true(clv_near(clv_soup_corner(&strip, 1, 1), V(0, 0, -1), 1e-9));
    check_shape(read_gltf("'buffers':[{'uri':'data:;base64,AAAAAAACAAAAAAMA'}],'bufferViews':[{'buffer':0,'"
                          "byteLength':12}]," SQUARE("'attributes':{'POSITION':4}"),
                          "'bufferView':0,'byteOffset':2,'componentType':5121,'count':3,'type':'VEC3'"),
                3, V(0, 0, 0), V(2, 0, 3));
}

static void nodes_place_their_meshes(void **state) {
    check_shape(read_gltf("'nodes':[{'children':[1],'rotation':[0,1,0,1],'translation':[5000000.001,0,0]},"
                          "{'mesh':0,'matrix':[2,0,0,0,0,1,0,0,0,0,1,0,0,3,0,1]}]",
                          ""),
                2, V(4999999.001, 3, -2), V(5000000.001, 3, 0));
    check_shape(read_gltf("'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0},{'mesh':0,'extensions':{'KHR_node_"
                          "visibility':{'visible':false}}},{'mesh':0}]",
                          ""),
                1, V(0, 0, -1), V(1, 0, 0));
    check_shape(read_gltf("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':3,'targets':[{'"
                          "POSITION':0}]}],'weights':[0.5]}]",
                          ""),
                2.25, V(0, 0, -1.5), V(1.5, 0, 0));
    /* The first corner follows joint 0 alone, whatever its own node does. */
    const clv_soup skinned =
        read_gltf("'nodes':[{'mesh':0,'skin':0,'translation':[9,9,9]},{'translation':[0,2,0]}],'skins':[{'"
                  "joints':[1]}],"
                  "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},{'"
                  "componentType':5121,'count':3,'type':'VEC4'},"
                  "{'bufferView':0,'byteOffset':83,'componentType':5121,'normalized':true,'count':3,'type':'"
                  "VEC4'}]," SQUARE("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}"),
                  "");
    assert_true(clv_near(clv_soup_corner(&skinned, 0, 0), V(0, 2, 0), 1e-9));
    const clv_soup copies = read_gltf(
        "'extensionsRequired':['EXT_mesh_gpu_instancing'],'nodes':[{'name':'tile','mesh':0,'scale':[2,2,2],"
        "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':4}}}}]",
        FIRST_THREE);
    check_shape(copies, 12, V(0, 0, -4), V(4, 0, 0));
    assert_int_equal(copies.elements.count, 3);
    assert_string_equal(copies.elements.at[2].name, "tile 3");
}

static void normals_stay_square_to_a_stretched_and_mirrored_surface(void **state) {
    const clv_soup soup = read_gltf(
        "'nodes':[{'mesh':0,'scale':[-2,1,1]}]," SQUARE("'attributes':{'POSITION':0,'NORMAL':0},'indices':3"),
        "");
    assert_true(clv_soup_area_vector(&soup, 0).y > 0);
    CLV_EACH (const clv_soup_vertex, vertex, soup.vertices) {
        const clv_vec wanted = V(vertex->position.x / 4, 0, vertex->position.z);
        assert_true(
            clv_near(clv_widen(vertex->normal), clv_length(wanted) > 0 ? clv_unit(wanted) : wanted, 1e-6));
    }
}

#define LAMP(x) "{'name':'same','translation':[" #x ",0,0],'extensions':{'KHR_lights_punctual':{'light':0}}}"

static void nodes_may_share_a_name_and_a_light(void **state) {
    const clv_soup soup = read_gltf(
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','intensity':8,'color':[0.5,0.25,0]}]}"
        "},"
        "'nodes':[{'name':'same','mesh':0},{'name':'same','mesh':0}," LAMP(1) "," LAMP(2) "," LAMP(3) "]",
        "");
    assert_int_equal(soup.elements.count, 2);
    assert_int_equal(soup.lights.count, 3);
    for (uint32_t i = 0; i < 3; i++) assert_near(soup.lights.at[i].position.x, i + 1, 0);
    assert_near(soup.lights.at[2].strength, 4, 0);
}

static void pictures_lie_as_the_file_says(void **state) {
    check_greys(read_gltf(PICTURED("", ""), ""), 2, "1234");
    check_greys(read_gltf(PICTURED(",'texCoord':1", ""), ""), 2, "2143");
    check_greys(read_gltf(PICTURED(MOVED("'texCoord':1,'offset':[0,0.5]"), ""), ""), 2, "4321");
    check_greys(read_gltf(PICTURED(MOVED("'scale':[2,1]"), ""), ""), 4, "12123434");
    /* A quarter turn takes (u v) to (v -u). */
    check_greys(read_gltf(PICTURED(MOVED("'rotation':1.5707963"), ""), ""), 2, "3142");
    check_greys(read_gltf("'samplers':[{'wrapS':33648}]," PICTURED(MOVED("'scale':[3,1]"), ""), ""), 6,
                "122112344334");
    check_greys(read_gltf("'samplers':[{'wrapS':33071,'wrapT':33071}]," PICTURED(
                              MOVED("'scale':[3,2],'offset':[-1,0]"), ""),
                          ""),
                6, "111222333444333444333444");
}

static void alpha_follows_its_mode_and_cutoff(void **state) {
    assert_false(read_gltf(PICTURED("", ""), "").materials.at->has_holes);
    assert_true(read_gltf(PICTURED("", ",'alphaMode':'BLEND'"), "").materials.at->is_blended);
    assert_false(
        read_gltf(PICTURED("", ",'alphaMode':'MASK','alphaCutoff':0.1"), "").materials.at->has_holes);
    const clv_soup soup = read_gltf(PICTURED("", ",'alphaMode':'MASK','alphaCutoff':0.7"), "");
    assert_true(soup.materials.at->has_holes);
    assert_int_equal(texel_at(&soup, 0.2, 0.3)[3], 0);
    assert_int_equal(texel_at(&soup, 0.8, 0.3)[3], 255);
}

static void webp_is_read_or_refused_by_name(void **state) {
    const reading made = try_gltf(
        "'extensionsRequired':['EXT_texture_webp'],'textures':[{'extensions':{'EXT_texture_webp':{'source':0}"
        "}}],"
        "'images':[{'uri':'data:image/"
        "webp;base64,UklGRiQAAABXRUJQVlA4TBcAAAAvAUAAAB9QhSpUYf4jQDZAmSrMIvofOwA='}]," PICTURED("", ""),
        "");
    if (clv_reads_webp())
        check_greys(made.soup, 2, "1234");
    else
        assert_contains(made.error.message, "requires the extension EXT_texture_webp");
}

static void draco_is_read_or_refused_by_name(void **state) {
    const reading made =
        try_gltf("'extensionsRequired':['KHR_draco_mesh_compression'],"
                 "'buffers':[{'uri':'data:;base64,"
                 "RFJBQ08CAgEAAAACBAEAAQIAAgMBAgAJAwAAAwkCAAEAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAgD8AAAAAAAC"
                 "AvwAAAAAAAAAAAACAvwAAAAAAAIA/AACAPwAAgD8AAIA/"
                 "AAAAAAAAAAAAAAAA'}],'bufferViews':[{'buffer':0,'byteLength':114}],"
                 "'accessors':[{'componentType':5126,'count':4,'type':'VEC3'},{'componentType':5126,'count':"
                 "4,'type':'VEC2'},{'componentType':5123,'count':6,'type':'SCALAR'}]," PICTURED(
                     "", "") "," SQUARE("'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,'material':0,"
                                        "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'"
                                        "attributes':{'POSITION':0,'TEXCOORD_0':1}}}"),
                 "");
    assert_true(made.done || !HAS_DRACO);
    if (made.done)
        check_greys(made.soup, 2, "1234");
    else
        assert_contains(made.error.message, "Assimp lacks Draco");
}

static void what_is_left_out_is_named(void **state) {
    static const char *const cases[][2] = {
        {"'extensionsUsed':['ACME_holes']", "warning: the extension ACME_holes is not read"},
        {"'extensionsUsed':['KHR_materials_sheen','KHR_materials_ior']",
         "left out: KHR_materials_sheen, KHR_materials_ior"},
        {"'scene':1,'scenes':[{},{'name':'night','nodes':[0]}]", "only scenes[1] 'night' is read"},
        {"'animations':[{}]", "animations are left out"},
        {"'meshes':[{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'mode':1}]}]",
         "points and lines are left out"},
        {"'textures':[{}]," PICTURED("", ""), "no picture of a kind that is read"},
        {"'images':[{'uri':'no%20such.png'}]," PICTURED("", ""), "picture no such.png is missing"},
        {PICTURED(",'texCoord':2", ""), "lacks TEXCOORD_2"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const reading made = try_gltf(cases[i][0], "");
        assert_true(made.done);
        assert_contains(made.messages, cases[i][1]);
    }
    read_gltf("'extensionsUsed':['KHR_xmp_json_ld','KHR_texture_basisu']", "");
}

static void faults_are_refused_with_their_cause(void **state) {
    static const char *const cases[][3] = {
        {"'extensionsRequired':['EXT_meshopt_compression']", "",
         "requires the extension EXT_meshopt_compression"},
        {"'asset':{'version':'1.0'}", "", "needs glTF 1.0"},
        {"\n\n'nodes':[}", "", "a.gltf:3: error: the model cannot be read as JSON"},
        {"'nodes':[{'mesh':1}]", "", "meshes[1] is used"},
        {"'nodes':[{'mesh':-1}]", "", "other than an index"},
        {"'nodes':[{'mesh':0,'scale':[1,1]}]", "", "scale is not a list of 3 numbers"},
        {"'nodes':[{'mesh':0,'scale':[1,1e300,1]}]", "", "not finite"},
        {"'buffers':[{'uri':'data:;base64,AAAA'}]", "", "buffers[0] is cut off"},
        {"'buffers':[{'uri':'data:;base64,A!AA'}]", "", "not in base 64"},
        {SQUARE("'attributes':{'POSITION':4}"),
         "'bufferView':0,'componentType':5126,'count':12,'type':'VEC3'", "accessors[4] reaches past"},
        {SQUARE("'attributes':{'POSITION':4},'indices':3"), FIRST_THREE, "the index 3, but there are only 3"},
        {SQUARE("'attributes':{'POSITION':0,'NORMAL':4}"), FIRST_THREE, "too small for NORMAL"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const reading made = try_gltf(cases[i][0], cases[i][1]);
        assert_false(made.done);
        assert_contains(made.error.message, cases[i][2]);
    }
}

static reading read_obj(const char *material) {
    write_text("one.mtl", "newmtl other\nKd 1 0 0\n");
    write_text("two.mtl", clv_text_format(test_arena(), "\xef\xbb\xbfnewmtl my tiles\r\n%s\r\n", material));
    write_text(
        "a.obj",
        "mtllib one.mtl two.mtl\nv 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
        "vn 0 3 4\nusemtl my tiles\no same\nf 1/1/1 2/2/1 3/3/1\no in between\nf 1 2 2\no same\nf 1/1/-1 "
        "3/3/-1 "
        "4/4/-1\n");
    const reading made = read_named("a.obj");
    if (!made.done) fail_msg("%s", made.error.message);
    return made;
}

static clv_soup_material obj_material(const char *material) {
    const clv_soup soup = read_obj(material).soup;
    return soup.materials.at[soup.triangles.at->material];
}

static void an_obj_keeps_its_options_and_normals(void **state) {
    const clv_soup soup = read_obj("map_Kd four greys.png").soup;
    check_greys(soup, 2, "1234");
    assert_true(clv_near(clv_widen(soup.vertices.at->normal), V(0, 0.6, 0.8), 1e-6));
    assert_int_equal(soup.elements.count, 3);
    assert_string_equal(soup.elements.at[1].name, "in between");
    assert_string_equal(soup.elements.at[2].name, "same");
    check_greys(read_obj("map_Kd -s 2 four greys.png").soup, 4, "12123434");
    check_greys(read_obj("\tmap_kd -blendu off -s 1 0,5 1 -o 0.5 0 -bm 1 four greys.png").soup, 2, "4343");
    check_greys(read_obj("map_Kd -clamp on -s 2 1 1 four greys.png").soup, 4, "12223444");
    assert_int_equal(obj_material("Tr 0.8").rgba[3], 51);
    assert_int_equal(obj_material("d 1\nTr 1").rgba[3], 255);
    assert_near(obj_material("Ke 0 2 0").emission.y, 2, 0);
    assert_int_equal(obj_material("map_d four greys.png").picture.rgba[3], 50);
    assert_contains(read_obj("Kd spectral red.rfl").messages,
                    "two.mtl:2: warning: 'Kd spectral red.rfl' is not understood");
}

static double guessed_units_in_a_metre(const model *mesh) {
    save_model(mesh, "guess.obj");
    const reading made = read_named("guess.obj");
    clv_mesh_axes frame = {0};
    clv_settle_axes(&made.soup, &(clv_context){.options = &(clv_compile_options){0}}, &frame);
    return CLV_METRE / frame.scale;
}

static void strays_do_not_sway_the_units(void **state) {
    static const double strays[][9] = {{2500, 0, 0, 2501, 0, 0, 2500, 1, 0},
                                       {0, 0, 0, 4, 0, 0, 0, 9000, 9000},
                                       {-9e3, 0, 0, 9e3, 0, 0, 0, 9e3, 9e3}};
    for (size_t i = 0; i < CLV_COUNT_OF(strays); i++) {
        model house = model_new(1);
        const double *at = strays[i];
        put_box(&house, "house", V(0, 0, 0), V(8, 8, 3));
        put_triangle(&house, V(at[0], at[1], at[2]), V(at[3], at[4], at[5]), V(at[6], at[7], at[8]));
        assert_near(guessed_units_in_a_metre(&house), 1, 0);
    }
    model room = model_new(8);
    put_box(&room, "stool", V(0, 0, 0), V(300, 300, 300));
    room.cuts = 1;
    put_box(&room, "walls", V(-4000, -4000, 0), V(4000, 4000, 3000));
    assert_near(guessed_units_in_a_metre(&room), 1000, 1e-9);
}

static void pictures_of_one_name_are_sought_beside_each_material_file(void **state) {
    for (int i = 0; i < 2; i++) {
        uint8_t pixels[16 * 16];
        memset(pixels, 50 + 100 * i, sizeof pixels);
        assert_true(
            stbi_write_png(scratch_path(i ? "b/diffuse.png" : "a/diffuse.png"), 16, 16, 1, pixels, 0));
    }
    write_text("a/a.mtl", "newmtl dark\nmap_Kd diffuse.png\n");
    write_text("b/b.mtl", "newmtl pale\nmap_Kd diffuse.png\n");
    write_text("two.obj",
               "mtllib a/a.mtl b/b.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\n"
               "usemtl dark\nf 1/1 2/2 3/3\nusemtl pale\nf 1/1 3/2 4/3\n");
    const clv_soup soup = read_named("two.obj").soup;
    assert_int_equal(soup.triangles.count, 2);
    for (int i = 0; i < 2; i++)
        assert_int_equal(soup.materials.at[soup.triangles.at[i].material].picture.rgba[0], 50 + 100 * i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_of_one_name_are_sought_beside_each_material_file),
        cmocka_unit_test(numbers_come_in_any_form),
        cmocka_unit_test(nodes_place_their_meshes),
        cmocka_unit_test(normals_stay_square_to_a_stretched_and_mirrored_surface),
        cmocka_unit_test(nodes_may_share_a_name_and_a_light),
        cmocka_unit_test(pictures_lie_as_the_file_says),
        cmocka_unit_test(alpha_follows_its_mode_and_cutoff),
        cmocka_unit_test(webp_is_read_or_refused_by_name),
        cmocka_unit_test(draco_is_read_or_refused_by_name),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(faults_are_refused_with_their_cause),
        cmocka_unit_test(an_obj_keeps_its_options_and_normals),
        cmocka_unit_test(strays_do_not_sway_the_units),
    };
    return cmocka_run_group_tests(tests, write_parts, NULL);
}
