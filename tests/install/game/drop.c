/* Drops a ray from the player's start in a .bsp. */
#include <cleave/movers.h>

#include <stdio.h>

int main(int argc, char **argv) {
    clv_error error = {.message = "usage: drop LEVEL.bsp"};
    clv_level *level = argc == 2 ? clv_level_load(argv[1], &error) : NULL;
    if (!level) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const clv_vec3 start = clv_entity_pose(level, clv_entity_find(level, "info_player_start", 0)).origin;
    const clv_hit hit = clv_cast_ray(level, start, (clv_vec3){start.x, start.y, start.z - 512}, CLV_SOLID);
    printf("the floor is %.0f below\n", start.z - hit.point.z);
    clv_level_free(level);
    return 0;
}
