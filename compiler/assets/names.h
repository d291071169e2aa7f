/* Names of textures and files, as maps and meshes write them. */
#ifndef CLV_ASSETS_NAMES_H
#define CLV_ASSETS_NAMES_H

/* A texture's name without the folders that some editors put before it. */
const char *clv_bare_texture_name(const char *texture);

/* The last part of a path that may have been written on any system. */
const char *clv_bare_file_name(const char *path);

#endif
