/* A game's light, as one table: the look of the compiler that its maps are tuned in. light/games has one for
 * each game. */
#ifndef CLV_SETUP_RULES_H
#define CLV_SETUP_RULES_H

#include "light/setup/settings.h"

struct clv_source_reader;

struct clv_light_rules {
    /* ---- keys. Any of these may be NULL ---- */

    const clv_setting *defaults; /* for the worldspawn, up to one with no name */
    const char *world_keys;      /* as the names of clv_light_key: where there are any, no others count */

    /* Gives the compiler's own entities the classes that the game knows. False when memory runs out. */
    bool (*convert_entities)(clv_level *level);

    /* These amend what settings.c has read. */
    void (*amend_settings)(clv_context *context, clv_light_settings *settings);
    void (*amend_world)(const clv_level *level, const clv_light_settings *settings, clv_face_rules *rules);

    /* In place of clv_model_rules, and then groups have no keys. `origin` comes as the entity's own. */
    clv_face_rules (*model_rules)(const clv_level *level, const clv_light_settings *settings,
                                  const clv_face_rules *world, const clv_entity *entity, clv_vec *origin);

    /* What a texture adds to the rules of its brushes. False where that is nothing. */
    bool (*texture_rules)(const clv_level *level, const clv_light_settings *settings,
                          const clv_material *material, clv_face_rules *rules);

    /* The surface that light takes a face of a model for, where that is not its material's. */
    clv_surface (*surface_of)(const clv_material *material, uint32_t model);

    float minlight_unit; /* what a minimum of 1 in a key is, as light */

    /* ---- sources. Where these are NULL, they are ericw-tools' for Quake ---- */

    /* Those that no light entity stands for. False, with the context's error, for a bad file. */
    bool (*add_world_sources)(struct clv_source_reader *read);
    void (*add_light)(struct clv_source_reader *read, uint32_t entity);

    bool sky_shines; /* as an area light, evenly in all directions and without _surface_is_sky */

    float usual_cone; /* of a spot, in degrees from side to side */
    float grazing;    /* the cosine up to which the light of a speck still leaves backward */

    /* ---- shadows, bounce and storage ---- */

    /* The world's brushes stop light by their contents, with faces or without, and a model only by its faces.
     */
    bool solid_casts;

    bool true_gather;    /* bounced light leaves from where it lands, and not from a surface's middle */
    float reflectance;   /* what a white surface gives off, of the light that it takes */
    float faint_scale;   /* multiplies each amount of light that is too faint to sample well */
    bool lump_is_rgb;    /* and so there is no .lit */
    bool fills_darkness; /* a dark face gets a lightmap too, since engines draw one with none bright */
};

#endif
