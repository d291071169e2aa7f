#include "source/read_scene.h"

#include "game/games.h"
#include "source/map/read_map.h"
#include "source/model/read_mesh.h"

bool clv_scene_read(clv_arena *arena, clv_arena *lasting, clv_span bytes, clv_context *context,
                    clv_scene *scene) {
    *scene = (clv_scene){.game = clv_game_of(context->options->target)};
    if (!scene->game) return CLV_REFUSE(context, 0, "the target must be Quake, Half-Life or Quake 2");
    clv_texture_set textures = clv_texture_set_start(arena, lasting, scene, context);
    if (!(clv_is_mesh_path(context->file) ? clv_read_mesh(&textures, bytes) : clv_read_map(&textures, bytes)))
        return false;
    const uint32_t flags = context->options->flags;
    scene->keeps_outside = flags & CLV_KEEP_OUTSIDE;
    if (scene->keeps_outside) scene->occupants.count = 0;
    CLV_EACH (clv_scene_model, model, scene->models)
        if (flags & CLV_EMPTY_CLIP_HULLS) model->empty_hulls = ~1u;
    return true;
}
