/* A hidden display, and the pictures that a session draws on it. */
#ifndef TEST_SCREEN_H
#define TEST_SCREEN_H

#include "support/maps.h"
#include "walk/draw/frame.h"

enum { WIDTH = 320, HEIGHT = 180 };

typedef struct {
    uint8_t rgb[HEIGHT][WIDTH][3];
} picture;

/* A cmocka group's setup, which makes the display each test's state. */
int open_screen(void **state);

/* The session takes the level over. `palette` may be NULL. */
void open_session(session *walk, void **state, clv_level *level, const clv_palette *palette);

/* Compiles a map that was made by map_with_room, frees it and returns its level. */
clv_level *finish_room(map *source);

void look_from(session *walk, clv_vec3 eye, float yaw, float pitch);

/* The picture lasts until the next call. */
const picture *draw(session *walk);

uint32_t count_differences(const picture *a, const picture *b);

#endif
