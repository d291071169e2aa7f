#include "source/read_scene.h"

#include "game/games.h"
#include "source/map/read_map.h"
#include "source/mesh/read_mesh.h"

bool clv_scene_read(clv_arena *arena, clv_arena *lasting, clv_span bytes, clv_context *context,
                    clv_scene *scene) {
    *scene = (clv_scene){.game = clv_game_for(context->options)};
    clv_texture_set textures = clv_texture_set_start(arena, lasting, scene, context);
    return clv_is_mesh_path(context->file) ? clv_read_mesh(&textures, bytes) : clv_read_map(&textures, bytes);
}
