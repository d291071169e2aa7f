/* Names of textures and files, as maps and meshes write them. */
#ifndef CLV_ASSETS_NAMES_H
#define CLV_ASSETS_NAMES_H

/* A texture's name without the folders that some editors put before it. */
const char *clv_bare_texture_name(const char *texture);

#endif
