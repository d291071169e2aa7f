/* A closed shell may be a block or the walls of a room. Which way it faces is no guide in real
 * files, so its size and what it holds decide. */
#ifndef CLV_MESH_SHELL_ROLES_H
#define CLV_MESH_SHELL_ROLES_H

#include "scene/scene.h"
#include "source/mesh/shells.h"

typedef enum {
    CLV_BLOCK,     /* solid within, but for its cavities */
    CLV_CAVITY,    /* a room inside a block */
    CLV_HOLLOW,    /* open, or with space on both sides */
    CLV_ENCLOSURE, /* the room that holds everything else: solid without */
} clv_shell_kind;

typedef struct {
    clv_shell_kind kind;
    uint32_t parent; /* the least shell around it, where both are large enough to stand in; else CLV_NONE */
} clv_shell_role;

/* One for each shell, or NULL. Where the mesh is part of a map, give its scene: then only a shell
 * that holds an occupant is a room. */
clv_shell_role *clv_find_shell_roles(clv_arena *arena, const clv_shells *shells, const clv_scene *map);

#endif
