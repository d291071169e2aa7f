/* Each format, what survives of it, what is refused, and the way back out. */
#include "mesh/models.h"

#include "base/text.h"

#include <cleave/export.h>
#include <stb/stb_image_write.h>

static clv_level *compile_text(map *job, const char *name, const char *text) {
    if (!try_compile_mesh(job, write_text(name, text))) fail_msg("%s", job->error.message);
    return job->level;
}

static clv_hit look_down(const clv_level *level, float x, float y) {
    return clv_cast_ray(level, P(x, y, 120), P(x, y, -1), CLV_SOLID);
}

/* The colour under a ray, as 0xRRGGBB. */
static uint32_t colour_at(const clv_level *level, clv_hit hit) {
    assert_int_not_equal(hit.face, CLV_NONE);
    const clv_mapping *mapping = &level->mappings.at[level->faces.at[hit.face].mapping];
    const clv_texture_info texture = clv_level_texture(level, mapping->material);
    uint8_t *rgba = CLV_ALLOC(test_arena(), uint8_t, (size_t)4 * texture.width * texture.height);
    clv_texture_pixels(level, mapping->material, NULL, rgba);
    size_t place[2];
    for (int i = 0; i < 2; i++) {
        const float *axis = mapping->axes[i];
        const double size = i ? texture.height : texture.width,
                     texel = clv_dot(V(axis[0], axis[1], axis[2]), clv_widen(hit.point)) + axis[3];
        place[i] = (size_t)(texel - size * floor(texel / size));
    }
    const uint8_t *pixel = rgba + 4 * (place[1] * texture.width + place[0]);
    return (uint32_t)pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

/* A floor of 2 by 2 metres, whose picture is red at its top left and blue elsewhere. */
static clv_level *compile_picture_floor(map *job, int size) {
    uint8_t *rgb = CLV_ZEROED(test_arena(), uint8_t, (size_t)3 * size * size);
    for (int i = 0; i < size * size; i++)
        rgb[3 * i + (i % size < size / 2 && i / size < size / 2 ? 0 : 2)] = 255;
    assert_true(stbi_write_png(scratch_path("Tiles.png"), size, size, 3, rgb, 0));
    write_text("floor.mtl",
               "newmtl tiles\nKd 0 0 0\nmap_Kd C:\\Users\\me\\tiles.png\nnewmtl paint\nKd 0.2 0.4 0.6\n");
    return compile_text(job, "floor.obj",
                        "mtllib floor.mtl\nv 0 0 0\nv 2 0 0\nv 2 0 -2\nv 0 0 -2\nv 4 0 0\nv 4 0 -2\nvt 0 "
                        "0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                        "o tiled\nusemtl tiles\nf 1/1 2/2 3/3 4/4\no painted\nusemtl paint\nf 2 5 6 3\n");
}

static void check_picture_floor(const clv_level *level) {
    assert_int_equal(colour_at(level, look_down(level, 16, 48)), 0xff0000);
    assert_int_equal(colour_at(level, look_down(level, 48, 48)), 0x0000ff);
    assert_int_equal(colour_at(level, look_down(level, 16, 16)), 0x0000ff);
    assert_int_equal(colour_at(level, look_down(level, 100, 16)), 0x336699);
    assert_string_equal(clv_level_element(level, look_down(level, 100, 16).element).name, "painted");
}

static void pictures_survive_and_do_not_set_the_lightmap(void **state) {
    map *job = map_new();
    job->options.light = clv_compile_defaults().light;
    for (int size = 16; size <= 512; size *= 32) {
        clv_level *level = load_bytes(saved_bytes(compile_picture_floor(job, size)));
        check_picture_floor(level);
        const clv_face_info face = clv_level_face(level, look_down(level, 16, 48).face);
        assert_int_equal(face.corner_count, 4);
        assert_int_equal(face.light_width, 16);
        clv_level_free(level);
    }
    map_free(job);
}

static void an_export_reads_back_the_same(void **state) {
    static const char *const names[] = {"out.glb", "out.gltf", "out.obj"};
    map *first = map_new(), *second = map_new();
    const clv_export_options options = clv_export_defaults();
    compile_picture_floor(first, 32);
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++) {
        assert_true(clv_export_level(first->level, scratch_path(names[i]), &options, NULL));
        assert_non_null(try_compile_mesh(second, scratch_path(names[i])));
        check_picture_floor(second->level);
    }
    map_free(first);
    map_free(second);
}

static void an_exported_map_faces_inward(void **state) {
    map *job = map_with_room();
    const clv_export_options options = {.scale = 1};
    assert_true(clv_export_level(compile_room(job), scratch_path("room.obj"), &options, NULL));
    CLV_ARRAY(clv_vec) points = {0};
    double volume = 0;
    for (const char *line = (const char *)read_whole(scratch_path("room.obj")).data; *line;
         line = strchr(line, '\n') + 1) {
        clv_vec at[3];
        if (clv_name_starts(line, "v ") && clv_read_numbers(line + 1, at->at, 3) == 3)
            CLV_PUSH(test_arena(), points, at[0]);
        if (*line != 'f' || !points.at) continue;
        for (int i = 0; i < 3; i++) at[i] = points.at[strtol(line = strchr(line, ' ') + 1, NULL, 10) - 1];
        volume += clv_dot(at[0], clv_cross(at[1], at[2])) / 6;
    }
    assert_near(volume, -512.0 * 512 * 256, 1);
    map_free(job);
}

static void odd_keys_do_not_spoil_an_export(void **state) {
    map *job = map_with_room(), *again = map_new();
    add_entity(job, "func_wall");
    add_text(job, "\"targetname\" \"door\\\"\n\"origin\" \"1e300 0 0\"\n");
    add_box(job, V(0, 0, 0), V(64, 64, 64), "stone");
    const clv_level *level = compile_room(job);
    const clv_export_options options = clv_export_defaults();
    static const char *const names[][2] = {{"odd.obj", "func_wall_1_door/"},
                                           {"odd.glb", "func_wall_1_door\\"}};
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++) {
        assert_true(clv_export_level(level, scratch_path(names[i][0]), &options, NULL));
        assert_non_null(try_compile_mesh(again, scratch_path(names[i][0])));
        const uint32_t wall = clv_entity_model(again->level, clv_entity_find(again->level, "func_wall", 0));
        assert_int_equal(wall, 1);
        const uint32_t element =
            again->level->face_sources.at[again->level->models.at[wall].faces.first].element;
        assert_string_equal(clv_level_element(again->level, element).name, names[i][1]);
    }
    map_free(job);
    map_free(again);
}

/* One triangle, (0 0 0) (1 0 0) (0 0 -1), in three places. */
static const char gltf[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,1,3,4,5]}],"
    "\"extensionsUsed\":[\"KHR_lights_punctual\"],\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[{"
    "\"type\":\"point\",\"color\":[1,0.5,0],\"intensity\":900}]}},"
    "\"nodes\":[{\"name\":\"product-9808fd7f-dc48-478e-9217-628e833d7df1-body\",\"mesh\":0,\"scale\":[2,2,2]}"
    ","
    "{\"name\":\"Mirrored\",\"children\":[2],\"translation\":[5,1,0],\"extras\":{\"GlobalId\":"
    "\"0aBcDeFgHiJkLmNoPqRsT$\"}},"
    "{\"mesh\":0,\"scale\":[-1,1,1]},{\"mesh\":0,\"translation\":[6,2,0]},"
    "{\"name\":\"info_player_start\",\"translation\":[0.5,0,-0.5]},"
    "{\"name\":\"Lamp\",\"translation\":[1,2,-1],\"extensions\":{\"KHR_lights_punctual\":{\"light\":0}}}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
    "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0.2158,0,1]}}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":\"corners."
    "bin\"}]}";

static void gltf_has_instances_guids_lights_and_a_start(void **state) {
    map *job = map_new();
    assert_null(try_compile_mesh(job, write_text("scene.gltf", gltf)));
    assert_contains(job->error.message, "corners.bin");
    float corners[] = {0, 0, 0, 1, 0, 0, 0, 0, NAN};
    write_scratch("corners.bin", corners, sizeof corners);
    assert_null(try_compile_mesh(job, scratch_path("scene.gltf")));
    assert_contains(job->error.message, "vertex 3 of product-9808fd7f");
    corners[8] = -1;
    write_scratch("corners.bin", corners, sizeof corners);
    const clv_level *level = compile_text(job, "scene.gltf", gltf);
    assert_string_equal(job->messages, "");
    const clv_hit first = look_down(level, 40, 10), second = look_down(level, 150, 10);
    assert_string_equal(clv_level_element(level, first.element).guid, "2O2Fr$t4X7Zf8NOew3FNtn");
    assert_int_equal(colour_at(level, first), 0xff8000);
    assert_near(second.point.z, 32, 0.001);
    assert_string_equal(clv_level_element(level, second.element).name, "Mirrored");
    assert_string_equal(clv_level_element(level, second.element).guid, "0aBcDeFgHiJkLmNoPqRsT$");
    assert_near(look_down(level, 200, 10).point.z, 64, 0.001);
    assert_int_equal(level->entities.count, 3);
    assert_string_equal(clv_entity_value(level, clv_entity_find(level, "info_player_start", 0), "origin"),
                        "16 16 25");
    assert_string_equal(clv_entity_value(level, clv_entity_find(level, "light", 0), "origin"), "32 32 64");
    map_free(job);
}

static void stl_and_ply_are_guessed_at_unless_told(void **state) {
    static const char stl[] = "solid ramp\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 8000 0 "
                              "0\nvertex 0 8000 2400\nendloop\nendfacet\nendsolid\n";
    map *job = map_new();
    assert_near(look_down(compile_text(job, "ramp.stl", stl), 10, 100).point.z, 30, 0.01);
    assert_contains(job->messages, "the guess is Z");
    assert_contains(job->messages, "the guess is millimetres");
    job->options.scale = 0.01;
    job->options.up = CLV_UP_Y;
    assert_near(look_down(compile_text(job, "ramp.stl", stl), 10, -12).point.z, 40, 0.01);
    assert_null(strstr(job->messages, "the guess"));
    map_free(job);
    job = map_new();
    const clv_level *level = compile_text(job, "lawn.ply",
                                          "ply\nformat ascii 1.0\nelement vertex 3\nproperty float "
                                          "x\nproperty float y\nproperty float z\nproperty uchar red\n"
                                          "property uchar green\nproperty uchar blue\nelement face "
                                          "1\nproperty list uchar int vertex_indices\nend_header\n"
                                          "0 1 0 0 255 51\n4 1 0 0 255 51\n0 1 -4 0 255 51\n3 0 1 2\n");
    assert_contains(job->messages, "the guess is Y");
    assert_int_equal(colour_at(level, look_down(level, 20, 20)), 0x00ff33);
    map_free(job);
}

static void ifc_states_its_units_and_guids(void **state) {
    map *job = map_new();
    const clv_level *level = compile_text(
        job, "wall.ifc",
        "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\nFILE_"
        "SCHEMA(('IFC2X3'));\nENDSEC;\nDATA;\n"
        "#1=IFCCARTESIANPOINT((0.,0.,0.));\n#2=IFCAXIS2PLACEMENT3D(#1,$,$);\n#3="
        "IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);\n"
        "#4=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);\n#5=IFCUNITASSIGNMENT((#4));\n#6=IFCOWNERHISTORY($,$,$"
        ",.ADDED.,$,$,$,0);\n"
        "#7=IFCPROJECT('0000000000000000000001',#6,'P',$,$,$,$,(#3),#5);\n#8=IFCLOCALPLACEMENT($,#2);\n"
        "#9=IFCSITE('0000000000000000000002',#6,'S',$,$,#8,$,$,.ELEMENT.,$,$,$,$,$);\n"
        "#10=IFCRELAGGREGATES('0000000000000000000003',#6,$,$,#7,(#9));\n"
        "#11=IFCCARTESIANPOINT((2000.,1000.));\n#12=IFCAXIS2PLACEMENT2D(#11,$);\n#13=IFCRECTANGLEPROFILEDEF(."
        "AREA.,$,#12,4000.,250.);\n"
        "#14=IFCDIRECTION((0.,0.,1.));\n#15=IFCEXTRUDEDAREASOLID(#13,#2,#14,2500.);\n#16="
        "IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#15));\n"
        "#17=IFCPRODUCTDEFINITIONSHAPE($,$,(#16));\n#18=IFCWALL('2wall_$000000000000004',#6,'North',$,$,#8,#"
        "17,$);\n"
        "#19=IFCRELCONTAINEDINSPATIALSTRUCTURE('0000000000000000000005',#6,$,$,(#18),#9);\nENDSEC;\nEND-ISO-"
        "10303-21;\n");
    const clv_hit top = look_down(level, 100, 32);
    assert_near(top.point.z, 80, 0.01);
    assert_contains(clv_level_element(level, top.element).name, "North");
    assert_string_equal(clv_level_element(level, top.element).guid, "2wall_$000000000000004");
    assert_int_equal(clv_level_contents_at(level, P(100, 32, 40)), CLV_SOLID);
    map_free(job);
}

static void an_obj_reads_as_people_save_it(void **state) {
    static const char *const texts[] = {
        "\xef\xbb\xbfv 0 1,5 0\r\nv 4 1,5 0\r\nv 0 1,5 -4\r\no B\xc3\xbcro\r\nf 1 2 3",
        ("o B\xfcro\r\tv\t0 1.5 0 # first\rv 4 \\\r1.5 0\r\rv +0 15e-1 -4 1\rvn nan nan nan\rs off\r f 1//1 "
         "2//1 3//1 \r"),
        "o B\xfcro\nv .0 1.5 -.0\nv 4. 1.5 0\nv 0 1.5 -.4e1\nv 9 9 9\nv 9 9 0\nvt .5\nf 1/1 2/1 3/1\nf 4 5\n",
        "o B\xfcro\nv 0 1.5 0 1 1 1 1\nv 4 1.5 0 1 1 1 1\nv 0 1.5 -4 1 1 1 1\nf 1/ 2/ 3/\n",
    };
    map *job = map_new();
    for (size_t i = 0; i < CLV_COUNT_OF(texts); i++) {
        const clv_hit hit = look_down(compile_text(job, "SAVED.OBJ", texts[i]), 20, 20);
        assert_near(hit.point.z, 48, 0.001);
        assert_string_equal(clv_level_element(job->level, hit.element).name, "B\xc3\xbcro");
    }
    map_free(job);
}

static void bad_models_are_refused_with_the_cause(void **state) {
    static const char *const cases[][3] = {
        {"a.stl", "", "a.stl: error: the model is empty"},
        {"a.obj", "# nothing\nv 0 0 0\n", "a.obj: error: the model is empty"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no triangle with any area"},
        {"a.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "a.obj:2: error: the coordinate 'nan'"},
        {"a.obj", "v 0 0 0\nv 1 0\n", "a.obj:2: error: a vertex has only 2"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "a.obj:4: error: a face names vertex 4"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2.0 3\n", "a.obj:4: error: a face's corner '2.0'"},
        {"a.obj", "vt 0 x\n", "a.obj:1: error: the coordinate 'x'"},
        {"a.obj", "v 0 0 0\nv 1e12 0 0\nv 0 1 0\nf 1 2 3\n", "too large"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\n",
         "a.ply: error: the file is cut off or is no PLY"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nend_header\n0\n",
         "no room for the 2"},
        {"a.gltf", "{\"nodes\":[{\"children\":[1]},{\"children\":[0]}]}", "its nodes make a ring"},
        {"a.glb", "This is no model at all.", "a.glb:1: error: the model cannot be read"},
        {"a.ifc", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\nENDSEC;\n", "IFC4"},
    };
    map *job = map_new();
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        assert_null(try_compile_mesh(job, write_text(cases[i][0], cases[i][1])));
        assert_contains(job->error.message, cases[i][2]);
    }
    map_free(job);
}

static void missing_materials_are_warnings(void **state) {
    map *job = map_new();
    write_text("there.mtl", "newmtl m\nKd 1 0 0\nmap_Kd gone.png\n");
    compile_text(job, "m.obj", "mtllib gone.mtl\nusemtl m\nv 0 0 0\nv 4 0 0\nv 0 0 -4\nf 1 2 3\n");
    assert_contains(job->messages, "gone.mtl is missing");
    write_text("blank.mtl", "");
    compile_text(job, "m.obj", "mtllib blank.mtl\nusemtl m\nv 0 0 0\nv 4 0 0\nv 0 0 -4\nf 1 2 3\n");
    assert_contains(job->messages, "blank.mtl is missing or empty");
    const clv_level *level =
        compile_text(job, "m.obj", "mtllib there.mtl\nusemtl m\nv 0 0 0\nv 4 0 0\nv 0 0 -4\nf 1 2 3\n");
    assert_contains(job->messages, "warning: picture gone.png is missing");
    assert_int_equal(colour_at(level, look_down(level, 20, 20)), 0xff0000);
    map_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_survive_and_do_not_set_the_lightmap),
        cmocka_unit_test(an_export_reads_back_the_same),
        cmocka_unit_test(an_exported_map_faces_inward),
        cmocka_unit_test(odd_keys_do_not_spoil_an_export),
        cmocka_unit_test(gltf_has_instances_guids_lights_and_a_start),
        cmocka_unit_test(stl_and_ply_are_guessed_at_unless_told),
        cmocka_unit_test(ifc_states_its_units_and_guids),
        cmocka_unit_test(an_obj_reads_as_people_save_it),
        cmocka_unit_test(bad_models_are_refused_with_the_cause),
        cmocka_unit_test(missing_materials_are_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
