/* A glTF's normals, lamps, glass, emission and entities, and where the start goes. */
#include "mesh/models.h"
#include "support/lit_maps.h"

#include "base/text.h"
#include "geometry/elementary.h"

#include <cleave/movers.h>

#define WHITE_LUX (683 * M_PI)

/* Mesh 0 is a grey square of 2 m, facing up. Meshes 1 and 2 are that square, and a cube of 2 m, in the test's
 * material. Mesh 3 is the square with normals that lean 45 degrees outward along X. Y is up. */
static const char frame_text[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[%s],'extras':{%s}}],'nodes':[%s],"
    "'extensions':{'KHR_lights_punctual':{'lights':[{%s}]}},"
    "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.5,0.5,1]}},{%s}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':2,'material':0}]},"
    "{'primitives':[{'attributes':{'POSITION':0},'indices':2,'material':1}]},"
    "{'primitives':[{'attributes':{'POSITION':3},'indices':4,'material':1}]},"
    "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':2,'material':0}]}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':192,'componentType':5121,'count':6,'type':'SCALAR'},"
    "{'bufferView':0,'byteOffset':96,'componentType':5126,'count':8,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':198,'componentType':5121,'count':36,'type':'SCALAR'}],"
    "'bufferViews':[{'buffer':0,'byteLength':234}],'buffers':[{'byteLength':234,'uri':'shapes.bin'}]}";

#define FLOOR "{'name':'floor','mesh':0,'scale':[3,1,3]}"
#define SHINES "'extensions':{'KHR_lights_punctual':{'light':0}}"
#define DOWN "'rotation':[-0.7071068,0,0,0.7071068]," SHINES
#define SUN "'type':'directional','intensity':2145.7"

typedef struct {
    const char *nodes, *light, *material, *extras;
    int roots; /* the first so many nodes */
    clv_dialect target;
    bool unlit;
} sketch;

static void write_shapes(void) {
    const float lean = (float)M_SQRT1_2;
    struct {
        float square[12], normals[12], cube[24];
        uint8_t indices[42];
    } shapes = {{-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1},
                {-lean, lean, 0, -lean, lean, 0, lean, lean, 0, lean, lean, 0},
                {0},
                {0, 1, 2, 0, 2, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5,
                 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (int i = 0; i < 24; i++) shapes.cube[i] = i / 3 >> i % 3 & 1 ? 1 : -1;
    write_scratch("shapes.bin", &shapes, sizeof shapes);
}

static const char *write_sketch(sketch scene) {
    write_shapes();
    const char *roots = "0";
    for (int i = 1; i < scene.roots; i++) roots = clv_text_format(test_arena(), "%s,%d", roots, i);
    char *text =
        clv_text_format(test_arena(), frame_text, roots, scene.extras ? scene.extras : "", scene.nodes,
                        scene.light ? scene.light : SUN, scene.material ? scene.material : "");
    for (char *letter = text; *letter; letter++)
        if (*letter == '\'') *letter = '"';
    return write_scratch("scene.gltf", text, strlen(text));
}

static const clv_level *compile_sketch(map *job, sketch scene) {
    job->options.light.enabled = !scene.unlit;
    job->options.target = scene.target;
    if (!try_compile_mesh(job, write_sketch(scene))) fail_msg("%s", job->error.message);
    return job->level;
}

/* On the floor at some metres from the origin, where 1 shows a texture as it is. */
static double irradiance(const clv_level *level, double x, double y, int channel) {
    const double byte = light_at(level, V(CLV_METRE * x, CLV_METRE * y, 0), UP, 0, channel);
    return pow(byte / 128, level->dialect == CLV_DIALECT_QUAKE ? 2.2 : 1 / 0.55);
}

/* Blender's grey world. Half-Life has it only with a sun. */
static double sky_of(clv_dialect target) {
    return target == CLV_DIALECT_QUAKE ? 0.05 : 0;
}

static const clv_dialect targets[] = {CLV_DIALECT_QUAKE, CLV_DIALECT_HALF_LIFE};

static void lamps_have_their_own_strengths_and_colours(void **state) {
    map *job = map_new();
    for (int i = 0; i < 2; i++) {
        sketch scene = {FLOOR ",{'translation':[0,2,0]," DOWN "}",
                        "'type':'point','intensity':8000,'color':[1,0.5,0]", .roots = 2,
                        .target = targets[i]};
        const clv_level *level = compile_sketch(job, scene);
        const double under = 8000 / 4.0 / WHITE_LUX, sky = sky_of(targets[i]);
        assert_string_equal(job->messages, "");
        assert_near(irradiance(level, 0, 0, 0), under + sky, 0.04);
        assert_near(irradiance(level, 0, 0, 1), under / 2 + sky, 0.03);
        assert_near(irradiance(level, 0, 0, 2), sky, 0.01);
        assert_near(irradiance(level, 2, 0, 0), under / 2 * M_SQRT1_2 + sky, 0.02);

        scene.light = "'type':'spot','intensity':8000,'spot':{'innerConeAngle':0.3,'outerConeAngle':0.5}";
        level = compile_sketch(job, scene);
        assert_near(irradiance(level, 0, 0, 0), under + sky, 0.04);
        assert_near(irradiance(level, 1.5, 0, 0), sky, 0.01);

        scene.light = "'type':'directional','intensity':1000";
        assert_near(irradiance(compile_sketch(job, scene), 2, 1, 0), 1000 / WHITE_LUX + 0.05, 0.02);
    }
    map_free(job);
}

static void the_sky_makes_room_for_lamps_and_a_closed_room_shuts_them_out(void **state) {
    map *job = map_new();
    sketch scene = {FLOOR ",{'translation':[0,20,0]," SHINES "}", "'type':'point','intensity':400000",
                    .roots = 2};
    assert_near(irradiance(compile_sketch(job, scene), 0, 0, 0), 1000 / WHITE_LUX + 0.05, 0.02);
    scene.nodes = "{'mesh':2,'translation':[0,2,0],'scale':[2,2,2]},{'translation':[0,20,0]," SHINES "}";
    assert_true(floor_light(compile_sketch(job, scene), 0, 0) > 50);
    assert_contains(job->messages, "so they are left out");
    map_free(job);
}

static void a_scene_may_be_all_entities(void **state) {
    map *job = map_new();
    const clv_level *level = compile_sketch(
        job,
        (sketch){"{'name':'func_wall','mesh':2},{'name':'func_door'},{'name':'trigger_once','scale':[0,0,0]}",
                 .roots = 3});
    assert_int_equal(level->models.count, 3);
    assert_true(model_light(level, V(0, 0, 32), UP) > 100);
    assert_contains(job->messages, "the func_door 'func_door' has no mesh");
    map_free(job);
}

static void no_property_parts_a_brush_model_from_its_mesh(void **state) {
    map *job = map_new();
    const clv_level *level = compile_sketch(
        job, (sketch){FLOOR ",{'name':'func_door','mesh':2,'extras':{'model':'XT-200','origin':[5,5,5]}},"
                            "{'name':'misc_model','extras':{'model':'tree.mdl'}}",
                      .roots = 3, .unlit = true});
    const uint32_t door = clv_entity_find(level, "func_door", 0);
    assert_string_equal(clv_entity_value(level, door, "model"), "*1");
    assert_null(clv_entity_value(level, door, "origin"));
    assert_contains(job->messages, "its model 'XT-200' is ignored");
    assert_string_equal(clv_entity_value(level, clv_entity_find(level, "misc_model", 0), "model"),
                        "tree.mdl");
    map_free(job);
}

static void lamps_in_other_units_are_exposed_with_a_note(void **state) {
    map *job = map_new();
    const char *lights[] = {"'type':'directional','intensity':2", "'type':'directional','intensity':90000"};
    for (int i = 0; i < 2; i++) {
        assert_near(
            irradiance(compile_sketch(job, (sketch){FLOOR ",{" DOWN "}", lights[i], .roots = 2}), 0, 0, 0),
            1.05, 0.03);
        assert_contains(job->messages, "lux shows as white");
    }
    map_free(job);
}

static void one_light_on_three_nodes_is_three_lamps(void **state) {
    map *job = map_new();
    const clv_level *level = compile_sketch(
        job, (sketch){FLOOR ",{'translation':[-2,2,0]," SHINES "},{'translation':[0,2,0]," SHINES "},"
                            "{'translation':[2,2,0],'extras':{'style':5}," SHINES "}",
                      "'type':'point','intensity':500", .roots = 4, .unlit = true});
    uint32_t lamps = 0, flickering = 0;
    for (uint32_t i = 0; (i = clv_entity_find(level, "light", i + 1)) != CLV_NONE; lamps++)
        flickering += clv_entity_value(level, i, "style") != NULL;
    assert_int_equal(lamps, 3);
    assert_int_equal(flickering, 1);
    map_free(job);
}

static void the_files_own_normals_shade_it_and_are_saved(void **state) {
    map *job = map_new();
    const clv_level *level =
        compile_sketch(job, (sketch){"{'mesh':3,'scale':[2,2,2]},{" DOWN "}", .roots = 2});
    for (int i = -3; i <= 3; i++)
        assert_near(irradiance(level, i / 2.0, 0, 0), 1 / sqrt(1 + i * i / 16.0) + 0.05, 0.03);
    const file_bytes first = saved_bytes(level);
    const char *path = write_scratch("smooth.bsp", first.data, first.size);
    assert_true(clv_light_file(path, &job->options, &job->error));
    assert_same_bytes(read_whole(path), first);
    map_free(job);
}

/* A square of side 2 at a height of 2 fills 0.239 of the view from under its middle, and a little more
 * for samples and specks that are a unit off their faces. */
static void an_emissive_material_gives_light_and_glows(void **state) {
    map *job = map_new();
    for (int i = 0; i < 2; i++) {
        const clv_level *level = compile_sketch(
            job, (sketch){FLOOR ",{'mesh':1,'translation':[0,2,0]}", .roots = 2, .target = targets[i],
                          .material =
                              "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]},'emissiveFactor':[0,1,0],"
                              "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':3}}"});
        assert_string_equal(job->messages, "");
        assert_near(irradiance(level, 0, 0, 1) - irradiance(level, 0, 0, 0), 3 * 0.239, 0.08);
        clv_level *loaded = load_bytes(saved_bytes(level));
        const uint32_t texture =
            clv_level_face(loaded, clv_cast_ray(loaded, P(0, 0, 9), P(0, 0, 99), CLV_SOLID).face).texture;
        uint8_t rgba[16 * 16][4];
        bool glows[16 * 16];
        clv_texture_pixels(loaded, texture, NULL, *rgba);
        clv_texture_glow(loaded, texture, glows);
        assert_memory_equal(rgba[7], ((uint8_t[]){0, 255, 0, 255}), 4);
        assert_true(glows[7]);
        clv_level_free(loaded);
    }
    map_free(job);
}

static void glass_is_seen_through_and_lets_tinted_light_in(void **state) {
    static const struct {
        const char *material;
        double transparency, red, blue;
    } panes[] = {
        {"", 0, 0, 0},
        {"'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}", 0.85, 1, 1},
        {"'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]},"
         "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}",
         0.15, 1, 0.15},
        {"'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0,0,0,0.7]}", 0.3, 0.3, 0.3},
    };
    map *job = map_new();
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(panes); i++) {
        job->options.light.bounces = 0;
        const clv_level *level = compile_sketch(
            job, (sketch){FLOOR ",{'mesh':2,'translation':[0,2,0],'scale':[1,0.02,1]},{" DOWN "}",
                          .material = panes[i / 2].material, .roots = 3, .target = targets[i % 2]});
        assert_near(irradiance(level, 0, 0, 0), panes[i / 2].red + 0.045, 0.03);
        assert_near(irradiance(level, 0, 0, 2), panes[i / 2].blue + 0.045, 0.03);
        clv_level *loaded = load_bytes(saved_bytes(level));
        const clv_hit hit = clv_cast_ray(loaded, P(0, 0, 9), P(0, 0, 99), CLV_BLOCKS_PLAYER);
        const clv_texture_info texture = clv_level_texture(loaded, clv_level_face(loaded, hit.face).texture);
        assert_int_equal(texture.surface, CLV_SURFACE_WALL);
        assert_near(texture.transparency, panes[i / 2].transparency, 0.01);
        clv_level_free(loaded);
    }
    map_free(job);
}

/* The light along the edge of a slanting shadow, which steps make rise and fall. */
static double ripple_of_shadow(map *job) {
    const clv_level *level = compile_sketch(
        job,
        (sketch){
            FLOOR
            ",{'mesh':0,'translation':[0,2,0],'scale':[2,1,1],'rotation':[0,0.0871557,0,0.9961947]},{" DOWN
            "}",
            .roots = 3});
    double least = INFINITY, most = 0;
    for (int i = -30; i <= 30; i++) {
        const clv_vec point = clv_turned_about(V(i / 20.0, 1, 0), 2, 10);
        least = clv_min(least, irradiance(level, point.x, point.y, 0));
        most = clv_max(most, irradiance(level, point.x, point.y, 0));
    }
    return most - least;
}

static void shadows_are_smooth_unless_a_flag_says_otherwise(void **state) {
    map *job = map_new();
    assert_near(ripple_of_shadow(job), 0, 0.2);
    job->options.light.supersample = 1;
    assert_true(ripple_of_shadow(job) > 0.5);
    map_free(job);
}

static const char *value_of(const clv_level *level, const char *classname, const char *key) {
    const char *value = clv_entity_value(level, clv_entity_find(level, classname, 0), key);
    return value ? value : "none";
}

static void empties_and_properties_become_entities(void **state) {
    map *job = map_new();
    const clv_level *level = compile_sketch(
        job,
        (sketch){
            FLOOR
            ",{'name':'info_player_start.001','mesh':2,'translation':[1,0,0],'rotation':[0,0.7071068,0,0."
            "7071068]},"
            "{'name':'Medkit','translation':[0,0,2],'extras':{'classname':'item_health','spawnflags':2}},"
            "{'name':'path_corner.003'},{'name':'Aim','translation':[0,1,0]},"
            "{'name':'item_3','mesh':2,'translation':[-2,0,0],'scale':[0.5,0.5,0.5]}",
            .extras = "'message':'Two\\nlines'", .roots = 6, .unlit = true});
    assert_string_equal(job->messages, "");
    clv_level *loaded = load_bytes(saved_bytes(level));
    assert_string_equal(value_of(loaded, "worldspawn", "message"), "Two\\nlines");
    assert_string_equal(value_of(loaded, "info_player_start", "origin"), "32 0 25");
    assert_string_equal(value_of(loaded, "info_player_start", "angle"), "90");
    assert_string_equal(value_of(loaded, "item_health", "origin"), "0 -64 0");
    assert_string_equal(value_of(loaded, "item_health", "spawnflags"), "2");
    assert_string_equal(value_of(loaded, "path_corner", "origin"), "0 0 0");
    assert_string_equal(value_of(loaded, "info_notnull", "targetname"), "Aim");
    assert_near(clv_cast_ray(loaded, P(32, 0, 99), P(32, 0, -9), CLV_SOLID).point.z, 0, 0.01);
    assert_near(clv_cast_ray(loaded, P(-64, 0, 99), P(-64, 0, -9), CLV_SOLID).point.z, 16, 0.01);
    clv_level_free(loaded);
    map_free(job);
}

static void a_start_with_no_room_gets_a_warning(void **state) {
    static const struct {
        const char *place;
        bool is_stuck;
    } starts[] = {
        {"1,0,0", false}, {"1,2,0", false}, {"-1.15,0,0", false}, {"1,-0.2,0", true}, {"-1.4,0,0", true}};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(starts); i++) {
        char nodes[512];
        snprintf(nodes, sizeof nodes,
                 FLOOR ",{'name':'info_player_start','translation':[%s]},"
                       "{'name':'Crate','mesh':2,'translation':[-2,0,0],'scale':[0.5,0.5,0.5]}",
                 starts[i / 2].place);
        map *job = map_new();
        compile_sketch(job, (sketch){nodes, .roots = 3, .unlit = true,
                                     .target = i % 2 ? CLV_DIALECT_HALF_LIFE : CLV_DIALECT_QUAKE});
        if (starts[i / 2].is_stuck)
            assert_contains(job->messages, "info_player_start is stuck in solid");
        else
            assert_string_equal(job->messages, "");
        map_free(job);
    }
}

/* How far along X a player gets in three seconds. */
static double walk_east(const clv_level *compiled, clv_vec3 from) {
    clv_level *level = load_bytes(saved_bytes(compiled));
    clv_world *world = clv_world_create(level, NULL);
    clv_movers *movers = clv_movers_create(level, world, CLV_GAME_NORMAL, NULL);
    const clv_move_options options = clv_level_walker(level);
    clv_visitor player = {CLV_ROLE_PLAYER, {.origin = from}, .options = &options};
    clv_play play = {.visitors = &player, .visitor_count = 1};
    for (int tick = 0; tick < 180 && player.player.origin.x < from.x + 4 * CLV_METRE; tick++) {
        clv_movers_walk(movers, &player, &(clv_move_input){.x = 0.3f}, 1.0f / 60);
        clv_movers_step(movers, &play, 1.0f / 60);
    }
    clv_movers_free(movers);
    clv_world_free(world);
    clv_level_free(level);
    return player.player.origin.x;
}

static void a_trigger_opens_a_door_that_else_stops_the_player(void **state) {
    /* A solid leaf that slides, and a sheet that swings about its parent. */
    static const char *const doors[][2] = {
        {"'mesh':2,'translation':[0,1,0],'scale':[0.05,1,1],'extras':{'classname':'func_door','angle':-1,'"
         "lip':0}",
         ""},
        {"'translation':[0,0,1],'children':[3],'extras':{'classname':'func_door_rotating','spawnflags':2}",
         ",{'mesh':1,'translation':[0,1,-1],'rotation':[0,0,0.7071068,0.7071068]}"}};
    map *job = map_new();
    for (int i = 0; i < 4; i++) {
        const char *nodes = clv_text_format(
            test_arena(),
            FLOOR ",{'name':'Gate',%s},{'name':'trigger_once','translation':[-1.5,1,%d],'scale':[0.2,1,0.5],"
                  "'extras':{'target':'Gate'}}%s",
            doors[i / 2][0], i % 2 ? 0 : 2, doors[i / 2][1]);
        const clv_level *level = compile_sketch(job, (sketch){nodes, .roots = 3, .unlit = true});
        assert_string_equal(job->messages, "");
        assert_int_equal(level->models.at[2].faces.count, 0);
        const double reached = walk_east(level, P(-80, 0, 25));
        assert_near(clv_min(reached, 20), i % 2 ? 20 : -8, 2);
    }
    map_free(job);
}

/* A leaf of 1 by 0.05 by 2.1 m, which faces that way. */
static void check_ifc_door(clv_vec facing) {
    const char *text = clv_text_format(
        test_arena(),
        "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
        "FILE_SCHEMA(('IFC2X3'));\nENDSEC;\nDATA;\n"
        "#1=IFCCARTESIANPOINT((0.,0.,0.));\n#2=IFCAXIS2PLACEMENT3D(#1,$,$);\n"
        "#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);\n"
        "#4=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);\n#5=IFCUNITASSIGNMENT((#4));\n"
        "#6=IFCPROJECT('0000000000000000000001',#50,'P',$,$,$,$,(#3),#5);\n#7=IFCLOCALPLACEMENT($,#2);\n"
        "#8=IFCSITE('0000000000000000000002',#50,'S',$,$,#7,$,$,.ELEMENT.,$,$,$,$,$);\n"
        "#9=IFCRELAGGREGATES('0000000000000000000003',#50,$,$,#6,(#8));\n"
        "#10=IFCCARTESIANPOINT((0.,0.));\n#11=IFCDIRECTION((0.,0.,1.));\n#12=IFCDIRECTION((%s));\n"
        "#13=IFCAXIS2PLACEMENT2D(#10,#12);\n#14=IFCDIRECTION((0.,0.,-1.));\n"
        "#20=IFCRECTANGLEPROFILEDEF(.AREA.,$,#13,0.05,1.);\n#21=IFCEXTRUDEDAREASOLID(#20,#2,#11,2.1);\n"
        "#22=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#21));\n#23=IFCPRODUCTDEFINITIONSHAPE($,$,(#22));"
        "\n"
        "#24=IFCDOOR('0000000000000000000004',#50,'Front',$,$,#7,#23,$,$,$);\n"
        "#30=IFCRECTANGLEPROFILEDEF(.AREA.,$,#13,12.,12.);\n#31=IFCEXTRUDEDAREASOLID(#30,#2,#14,0.2);\n"
        "#32=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#31));\n#33=IFCPRODUCTDEFINITIONSHAPE($,$,(#32));"
        "\n"
        "#34=IFCSLAB('0000000000000000000005',#50,'Floor',$,$,#7,#33,$,$);\n"
        "#40=IFCRELCONTAINEDINSPATIALSTRUCTURE('0000000000000000000006',#50,$,$,(#24,#34),#8);\n"
        "#50=IFCOWNERHISTORY($,$,$,.NOCHANGE.,$,$,$,0);\nENDSEC;\nEND-ISO-10303-21;\n",
        facing.y > 0 ? "0.866,0.5" : "1.,0.");
    map *job = map_new();
    job->options.ifc_converter = "none";
    const clv_level *level = try_compile_mesh(job, write_scratch("door.ifc", text, strlen(text)));
    if (!level) fail_msg("%s", job->error.message);
    const uint32_t door = clv_entity_find(level, "func_door", 0), face = level->models.at[1].faces.first;
    assert_string_equal(clv_level_element(level, level->face_sources.at[face].element).name, "Front");
    clv_world *world = clv_world_create(level, NULL);
    clv_movers *movers = clv_movers_create(level, world, CLV_GAME_NORMAL, NULL);
    const clv_move_options options = clv_level_walker(level);
    clv_visitor player = {CLV_ROLE_PLAYER, {.origin = {-40, 0, 25}}, .options = &options};
    clv_play play = {.visitors = &player, .visitor_count = 1};
    for (int tick = 0; tick < 60; tick++) clv_movers_step(movers, &play, 1.0f / 60);
    const clv_vec moved = clv_widen(clv_movers_describe(movers, door).pose.origin);
    assert_near(clv_length(moved), CLV_METRE, 3);
    assert_near(clv_dot(moved, facing), 0, 0.1);
    clv_movers_free(movers);
    clv_world_free(world);
    map_free(job);
}

static void an_ifc_door_opens_as_one_comes_near(void **state) {
    check_ifc_door(V(1, 0, 0));
    check_ifc_door(V(0.866, 0.5, 0));
}

static void a_placed_mesh_shines_in_its_map(void **state) {
    map *job = map_with_room();
    job->options.light.enabled = true;
    add_entity(job, "misc_mesh");
    add_text(job, "\"model\" \"%s\"\n\"origin\" \"0 0 64\"\n",
             write_sketch((sketch){"{'mesh':1}", .material = "'emissiveFactor':[1,0,0]", .roots = 1}));
    const clv_level *level = compile_room(job);
    assert_true(light_at(level, V(0, 0, 0), UP, 0, 0) > 25);
    assert_near(light_at(level, V(0, 0, 0), UP, 0, 2), 0, 1);
    map_free(job);
}

static clv_vec start_of(const clv_level *level) {
    clv_vec origin;
    assert_true(
        clv_entity_origin(&level->entities.at[clv_entity_find(level, "info_player_start", 0)], &origin));
    return clv_scale(clv_sub(origin, V(0, 0, 24)), 1 / CLV_METRE);
}

static void the_start_is_in_the_largest_room_and_not_under_or_over_it(void **state) {
    map *job = map_new();
    model mesh = model_new(1);
    /* A crawl space and a roof, each larger than the two rooms that a wall parts at x = 3. */
    put_quad(&mesh, V(0, 0, -1.9), V(9, 0, 0), V(0, 5, 0));
    put_quad(&mesh, V(0, 0, 0), V(9, 0, 0), V(0, 5, 0));
    put_quad(&mesh, V(0, 0, 2.6), V(9, 0, 0), V(0, 5, 0));
    put_box(&mesh, "wall", V(3, -1, 0), V(3.2, 6, 2.5));
    clv_vec start = start_of(compile_model(job, &mesh));
    assert_near(start.z, 0, 0.05);
    assert_true(start.x > 3.2);
    /* Through a narrow door, the smaller room leads to a yard. */
    put_quad(&mesh, V(-5, 0, 0), V(5, 0, 0), V(0, 5, 0));
    put_box(&mesh, "left", V(0, -1, 0), V(0.2, 2.1, 2.5));
    put_box(&mesh, "right", V(0, 2.85, 0), V(0.2, 6, 2.5));
    start = start_of(compile_model(job, &mesh));
    assert_near(start.z, 0, 0.05);
    assert_true(start.x > 0 && start.x < 3);
    map_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lamps_have_their_own_strengths_and_colours),
        cmocka_unit_test(the_sky_makes_room_for_lamps_and_a_closed_room_shuts_them_out),
        cmocka_unit_test(a_scene_may_be_all_entities),
        cmocka_unit_test(no_property_parts_a_brush_model_from_its_mesh),
        cmocka_unit_test(lamps_in_other_units_are_exposed_with_a_note),
        cmocka_unit_test(one_light_on_three_nodes_is_three_lamps),
        cmocka_unit_test(the_files_own_normals_shade_it_and_are_saved),
        cmocka_unit_test(an_emissive_material_gives_light_and_glows),
        cmocka_unit_test(glass_is_seen_through_and_lets_tinted_light_in),
        cmocka_unit_test(shadows_are_smooth_unless_a_flag_says_otherwise),
        cmocka_unit_test(empties_and_properties_become_entities),
        cmocka_unit_test(a_start_with_no_room_gets_a_warning),
        cmocka_unit_test(a_trigger_opens_a_door_that_else_stops_the_player),
        cmocka_unit_test(an_ifc_door_opens_as_one_comes_near),
        cmocka_unit_test(a_placed_mesh_shines_in_its_map),
        cmocka_unit_test(the_start_is_in_the_largest_room_and_not_under_or_over_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
