/* The lightmapper. Its parts, in the order in which they run:
 *
 *   games/    has a table of rules for each game, and the readers of its own kinds of light
 *   layout    puts each face's luxels at the density that is asked for
 *   setup/    reads the world's and the brushes' keys, and prepares the faces that receive light
 *   sources/  turns entities into lamps and suns, with a file for each type of light
 *   rays/     prepares the polygons that stop light, and traces rays against them
 *   tints     reads the colours that textures give to light
 *   workload  refuses a level that is too large, and warns of one that will be slow
 *   bake/     shares the faces among threads, and takes each through:
 *     buffer, samples     lay out its luxels, and place their sample points
 *     direct              ambient occlusion (dirt), then lamp_light and sun_light, with shadow rays
 *     tinted_light        what glass, switchable shadows and projected textures make of that
 *     encode, filter      tone-map to bytes, stop leaks, and dilate over buried luxels
 *     views               what the views for studying light show instead
 *   bounce/   adds indirect light before `encode`, once every face has its direct light
 *   reuse     finds what an earlier compile's bake can give to this one
 *   grid/     lights points in open space, and packs them into the level
 *   lumps     packs the lightmaps into the level; resample makes those for engines that know one density */
#ifndef CLV_LIGHT_LIGHT_H
#define CLV_LIGHT_LIGHT_H

#include "light/kept_light.h"
#include "light/setup/pictures.h"
#include "support/context.h"

/* What the stage takes besides the level. */
typedef struct {
    const clv_light_groups *groups; /* the level's own, or those of another compiler's side file */
    clv_kept_light *kept;           /* from the last compile and for the next, or NULL */
    /* As clv_find_palette. It is called only where a level with no palette needs its textures' colours. */
    bool (*find_palette)(const char *path, const clv_compile_options *options, clv_palette *palette,
                         clv_error *error);

    clv_picture_finder finder;
} clv_light_inputs;

/* Replaces the level's lightmaps with those that its entities and the options ask for. A level
 * with no light of any kind gets none, which engines draw at full brightness. */
bool clv_compute_light(clv_level *level, const clv_light_inputs *inputs, clv_context *context);

/* Only makes the level's entities those that lighting it would leave. False when memory runs out. */
bool clv_prepare_light_entities(clv_level *level, clv_context *context);

/* The part of that which leaves their styles alone. */
bool clv_convert_light_entities(clv_level *level);

#endif
