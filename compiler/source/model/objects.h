/* Finds the entities among a model's nodes and elements, and parts their triangles from the world's. */
#ifndef CLV_MODEL_OBJECTS_H
#define CLV_MODEL_OBJECTS_H

#include "level/entities.h"
#include "source/import/soup.h"

typedef enum {
    CLV_OBJECT_WORLD,
    CLV_OBJECT_POINT,  /* any triangles only mark its place */
    CLV_OBJECT_VOLUME, /* a brush model that is its bounds, and is not drawn */
    CLV_OBJECT_MESH,   /* a brush model */
    CLV_OBJECT_DOOR,   /* the same, of an element that IFC calls a door */
} clv_object_kind;

typedef struct {
    clv_object_kind kind;
    const char *classname;
    clv_soup_node node; /* made up, for an element that has none */
    clv_indices elements;
    clv_bounds bounds; /* of those; with none, of the cube that Blender draws for an empty */
} clv_model_object;

typedef CLV_ARRAY(clv_model_object) clv_model_objects;

/* The world is the first. False when memory runs out. */
bool clv_find_objects(clv_arena *arena, const clv_soup *soup, clv_model_objects *objects);

/* The soup of one object's elements, about `pivot`. It shares the whole one's materials. */
bool clv_object_soup(clv_arena *arena, const clv_soup *whole, const clv_model_object *object, clv_vec pivot,
                     clv_soup *part);

/* For a list of prefixes that ends with NULL. */
bool clv_starts_with_any(const char *name, const char *const *prefixes);

#endif
