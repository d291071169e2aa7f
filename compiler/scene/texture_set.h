/* The scene's materials and mappings, collected as faces ask for them. */
#ifndef CLV_SCENE_TEXTURE_SET_H
#define CLV_SCENE_TEXTURE_SET_H

#include "assets/texture_search.h"
#include "base/table.h"
#include "scene/scene.h"
#include "support/limits.h"

typedef struct {
    const char *name; /* as the map has it; the game gives its material's name */
    uint32_t line;    /* of its first use */
    clv_vec position;
    double stretch[2]; /* the texture's size over that of the picture that it was fitted from */
    bool missing;
    clv_side_flags flags;   /* where the game has them: each set makes a material of its own */
    uint32_t size[2];       /* in texels */
    const clv_archive *wad; /* that its pixels stay in, or NULL */
} clv_texture_use;

/* What is known of a texture that is in a file of its own. */
typedef struct {
    clv_found_texture found;
    bool is_used;
} clv_texture_file;

typedef struct {
    clv_arena *arena, *lasting;
    clv_scene *scene;
    clv_context *context;

    clv_texture_search search;
    bool lit_liquids, needs_palette;
    clv_texture_budget budget;
    clv_name_table charged;
    CLV_ARRAY(clv_texture_use) uses;   /* one for each of the scene's materials */
    clv_name_table names;              /* of those */
    CLV_ARRAY(clv_texture_file) files; /* for CLV_TEXTURES_IN_WALS */
    clv_name_table file_names;
    clv_table by_mapping;
    uint32_t light_group; /* of the faces being mapped, or CLV_NONE; each group has mappings of its own */
    uint32_t family;      /* so has each family, though it leaves no trace in the level */
} clv_texture_set;

/* An empty set, which adds to the scene. What a level keeps goes into `lasting`. */
clv_texture_set clv_texture_set_start(clv_arena *arena, clv_arena *lasting, clv_scene *scene,
                                      clv_context *context);

/* Opens the WADs that the worldspawn names, and finds the palette. */
bool clv_texture_set_open(clv_texture_set *set, const clv_entity *world, clv_place place);

/* Holds a texture, with its other frames, to the limits, without decoding it. */
bool clv_texture_set_charge(clv_texture_set *set, const char *name, uint32_t line);

/* The flags of a side that has none of its own. False where they are guessed, as there is no .wal to say. */
bool clv_texture_set_flags(clv_texture_set *set, const char *name, clv_side_flags *flags);

/* The index of a texture's material, which is added if it is new, or CLV_NONE. */
uint32_t clv_texture_set_use(clv_texture_set *set, clv_texture_use use);

/* The index of the mapping with these axes, or CLV_NONE when memory runs out. The axes count texels, or
 * repeats. A texture that is not found keeps its name and gets a placeholder. */
uint32_t clv_texture_set_map(clv_texture_set *set, clv_texture_use use, const double s[4], const double t[4],
                             bool in_repeats);

/* The index of a mapping, which is added if it is new, or CLV_NONE. */
uint32_t clv_texture_set_keep(clv_texture_set *set, clv_mapping mapping);

/* False, with an error at this line, for a game whose levels cannot have the textures of a mesh. */
bool clv_takes_meshes(clv_texture_set *set, uint32_t line);

/* The index of the texture of this name, which is made from the picture if it is new, or CLV_NONE. */
uint32_t clv_texture_set_add(clv_texture_set *set, const char *name, clv_image picture);

/* Adds a texture that no face may have, if it is found. */
void clv_texture_set_want(clv_texture_set *set, clv_texture_use use);

/* Adds the other frames of animations, and warns of what was not found and of what engines would refuse. */
bool clv_texture_set_finish(clv_texture_set *set);

#endif
