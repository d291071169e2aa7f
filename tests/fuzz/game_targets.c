#include "fuzz/game_targets.h"

#include "base/files.h"
#include "data/pictures/indexed.h"
#include "data/pictures/picture_file.h"
#include "support/game_files.h"

#include <cleave/data.h>
#include <cleave/movers.h>

enum { MAX_BYTES_TO_READ = 1 << 16, MAX_PIXELS = 1 << 14 };

/* A room with three brush models, which lasts. */
static clv_level *room(void) {
    static map *source;
    if (source) return source->level;
    source = map_with_room();
    add_text(source, "\"wad\" \"c:\\a\\fuzz.wad;other.wad\"\n");
    for (int i = 0; i < 3; i++) {
        add_entity(source, "func_wall");
        add_box(source, V(-40 + 40 * i, -40, 0), V(40 * i, 40, 16 + 40 * i), "wall");
    }
    disguise(compile_room(source), CLV_DIALECT_HALF_LIFE, "archive/fuzz.pk3/maps/fuzz.bsp", "wall");
    return source->level;
}

/* ---- archives ---- */

file_bytes archive_seed(uint32_t index) {
    const named_file *files =
        FILES({"fuzz.wad", wad3_file(FILES({"wall", wad3_texture(1)}))},
              {"gfx/env/desertup.tga", flat_tga(1, 2)}, {"scripts/a.shader", text_file("a { }")},
              {"maps/fuzz.bsp", text_file("too short")}, {"Maps\\b.bsp", text_file("")});
    return index < 2 ? zip_file(files, index) : index == 2 ? pak_file(files) : (file_bytes){0};
}

static void read_listed(void *data, const char *name) {
    static uint8_t bytes[MAX_BYTES_TO_READ];
    size_t size = 0;
    if (clv_data_has(data, name, &size) && size <= sizeof bytes)
        (void)clv_data_read(data, name, bytes, size, NULL);
}

static void measure_warning(void *total, const char *text) {
    *(size_t *)total += strlen(text);
}

/* True where it has the room's texture. */
bool run_archive(clv_span input) {
    static const char *path;
    if (!path) path = scratch_path("archive/fuzz.pk3");
    assert_true(clv_write_file(path, &input, 1, NULL));
    clv_error error;
    clv_level_free(clv_data_load_level(path, NULL, &error));
    clv_level_free(clv_data_load_level(room()->name, NULL, &error));
    room()->dialect = CLV_DIALECT_HALF_LIFE;
    clv_data *data =
        clv_data_open(room(), &(clv_data_options){.user = &(size_t){0}, .warn = measure_warning}, NULL);
    assert_non_null(data);
    assert_true(clv_data_list(data, "scripts", "", read_listed, data, NULL));
    const clv_picture_request wanted[] = {{.kind = CLV_PICTURE_TEXTURE},
                                          {CLV_PICTURE_SKY, .index = CLV_SKY_UP}};
    clv_pictures *pictures = clv_data_pictures(data, wanted, CLV_COUNT_OF(wanted), NULL);
    const bool taken = pictures && pictures->at[0].rgba;
    clv_pictures_free(pictures);
    clv_data_free(data);
    return taken;
}

/* ---- pictures ---- */

file_bytes game_picture_seed(uint32_t index) {
    const file_bytes seeds[] = {indexed_pcx(1), planar_pcx(1), flat_bmp(1), wal_file(), wad3_texture(1), {0}};
    return seeds[index];
}

bool run_game_picture(clv_span input) {
    const clv_palette palette = clv_own_palette();
    const clv_image size = clv_picture_measure(input);
    clv_arena arena = {0};
    const clv_image decoded =
        size.width * size.height <= MAX_PIXELS ? clv_picture_decode(&arena, input) : (clv_image){0};
    if (decoded.rgba) assert_true(decoded.width == size.width && decoded.height == size.height);
    const bool is_wal = clv_image_from_wal(&arena, input, &palette).rgba,
               is_wad3 = clv_image_from_wad3(&arena, input, true).rgba;
    assert_false(arena.exhausted);
    clv_arena_free(&arena);
    return decoded.rgba || is_wal || is_wad3;
}

/* ---- entities ---- */

#define KEY(name, value) "\"" #name "\" \"" value "\" "
#define THING(name, keys) "{ \"classname\" \"" #name "\" " keys "}\n"
#define WORLD THING(worldspawn, KEY(gravity, "400"))
#define CORNERS(kind)                                                                                        \
    THING(kind,                                                                                              \
          KEY(targetname, "a") KEY(target, "b") KEY(origin, "0 0 60") KEY(speed, "900") KEY(message, "c"))   \
    THING(kind, KEY(targetname, "b") KEY(target, "a") KEY(origin, "50 9 70") KEY(pathtarget, "c")            \
                    KEY(spawnflags, "2"))

file_bytes movers_seed(uint32_t index) {
    static const char *const seeds[] = {
        WORLD THING(func_door_rotating, KEY(model, "*1") KEY(distance, "90") KEY(team, "t") KEY(target, "c"))
            THING(func_door,
                  KEY(model, "*2") KEY(team, "t") KEY(angle, "-1") KEY(spawnflags, "33") KEY(lip, "4"))
                THING(func_water, KEY(model, "*3") KEY(skin, "-3") KEY(targetname, "c") KEY(wait, "1")),
        WORLD THING(func_tracktrain, KEY(model, "*1") KEY(target, "a") KEY(startspeed, "5") KEY(height, "4"))
            THING(func_train, KEY(model, "*2") KEY(target, "b") KEY(targetname, "c") KEY(spawnflags, "3"))
                CORNERS(path_corner) THING(trigger_elevator, KEY(targetname, "c") KEY(target, "c")),
        WORLD THING(func_rotating, KEY(model, "*1") KEY(speed, "90") KEY(spawnflags, "5"))
            THING(func_bobbing, KEY(model, "*2") KEY(height, "9") KEY(phase, "0.5") KEY(speed, "1")) THING(
                func_pendulum, KEY(model, "*3") KEY(distance, "30") KEY(spawnflags, "1") KEY(speed, "9")),
        WORLD THING(trigger_push, KEY(model, "*1") KEY(target, "a") KEY(speed, "70") KEY(angles, "-80 5 0"))
            THING(trigger_teleport, KEY(model, "*2") KEY(target, "b") KEY(gametype, "ffa"))
                CORNERS(path_track) THING(misc_teleporter, KEY(target, "a") KEY(origin, "0 0 9"))
                    THING(func_ladder, KEY(model, "*3")),
        WORLD THING(trigger_multiple,
                    KEY(model, "*1") KEY(target, "m") KEY(delay, "0.1") KEY(killtarget, "k"))
            THING(multi_manager, KEY(targetname, "m") KEY(c, "0.1") KEY(k, "0"))
                THING(func_timer, KEY(target, "c") KEY(spawnflags, "1") KEY(wait, "0.1"))
                    THING(func_platrot, KEY(model, "*2") KEY(targetname, "c") KEY(rotation, "9"))
                        THING(target_teleporter, KEY(targetname, "m") KEY(target, "k"))
                            THING(target_push, KEY(targetname, "m") KEY(target, "k")) THING(
                                func_breakable, KEY(model, "*3") KEY(targetname, "k") KEY(origin, "0 0 9")),
    };
    return index < CLV_COUNT_OF(seeds) ? text_file(seeds[index]) : (file_bytes){0};
}

static void tour(const clv_level *level) {
    clv_world *world = clv_world_create(level, NULL);
    clv_movers *movers = clv_movers_create(level, world, CLV_GAME_NORMAL, NULL);
    const clv_move_options options = clv_level_walker(level);
    const clv_surroundings surroundings = clv_world_surroundings(world);
    clv_player player = {.origin = {-58, 0, 37}};
    for (uint32_t tick = 0; movers && tick < 16; tick++) {
        clv_player_move(&player, &(clv_move_input){.x = 1}, 0.1f, &options, &surroundings);
        clv_movers_tick(movers, &(clv_riders){.visitor = {&player, &options}}, 0.1f);
        (void)clv_movers_use(movers, tick / 2);
        const clv_props props = clv_movers_props(movers, 0.5f);
        for (uint32_t i = 0; i < props.count; i++)
            assert_true(clv_is_finite(props.at[i].offset) && clv_is_finite(props.at[i].angles));
        assert_true(clv_is_finite(player.origin) && clv_is_finite(player.velocity));
    }
    clv_movers_free(movers);
    clv_world_free(world);
}

/* The room with other entities, by the rules of each game. */
bool run_movers(clv_span input) {
    clv_level level = *room();
    clv_arena arena = {0};
    level.entities = (clv_entities){0};
    const bool taken =
        clv_entities_parse(&arena, input, "fuzz", &level.entities, NULL) && level.entities.count;
    for (level.dialect = CLV_DIALECT_QUAKE; taken && level.dialect <= CLV_DIALECT_QUAKE3; level.dialect++)
        tour(&level);
    clv_arena_free(&arena);
    return taken;
}
