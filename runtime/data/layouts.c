#include "data/layouts.h"

static const clv_game_layout quake = {
    .bases = {"id1"},
    .texture_folder = "textures/",
    .extensions = {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".bmp"},
    .sky_keys = {"sky", "_sky", "skyname", "qlsky"},
    .sky_folders = {"gfx/env/", "env/", ""},
    .sky_joints = {"", "_"},
};

static const clv_game_layout half_life = {
    .bases = {"valve"},
    .companions = {"_addon", "_hd", "_downloads"},
    .loose_files_first = true,
    .has_wads = true,
    .has_fallbacks = true,
    .texture_folder = "textures/",
    .extensions = {".tga", ".bmp", ".png", ".jpg", ".jpeg", ".pcx"},
    .sky_keys = {"skyname", "sky", "_sky"}, /* Quake's engines load these levels too */
    .default_sky = "desert",
    .sky_folders = {"gfx/env/", ""},
    .sky_joints = {"", "_"},
};

static const clv_game_layout quake2 = {
    .bases = {"baseq2"},
    .texture_folder = "textures/",
    .extensions = {".tga", ".png", ".jpg", ".jpeg", ".wal", ".pcx", ".bmp"},
    .sky_keys = {"sky"},
    .default_sky = "unit1_",
    .sky_folders = {"env/"},
    .sky_joints = {""},
};

static const clv_game_layout quake3 = {
    .bases = {"baseq3", "baseoa"},
    .loose_files_first = true,
    .texture_folder = "",
    .extensions = {".tga", ".jpg", ".jpeg", ".png", ".pcx", ".bmp"},
    .sky_folders = {""},
    .sky_joints = {"_"},
};

static const clv_game_layout any_game = {
    .bases = {"baseq3", "baseoa", "baseq2", "valve", "id1"},
    .companions = {"_addon", "_hd", "_downloads"},
    .loose_files_first = true,
    .has_fallbacks = true,
};

const clv_game_layout *clv_layout_of(const clv_level *level) {
    static const clv_game_layout *const layouts[] = {[CLV_DIALECT_QUAKE] = &quake,
                                                     [CLV_DIALECT_HALF_LIFE] = &half_life,
                                                     [CLV_DIALECT_QUAKE2] = &quake2,
                                                     [CLV_DIALECT_QUAKE3] = &quake3};
    return level ? layouts[clv_level_conventions(level).dialect] : &any_game;
}
