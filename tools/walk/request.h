/* The walkthrough's command line. */
#ifndef CLEAVE_WALK_REQUEST_H
#define CLEAVE_WALK_REQUEST_H

#include "common/clash_flags.h"
#include "walk/session/session.h"

typedef struct {
    level_source source;
    clash_request clashes;
    text_list hidden_sets;
    const char *screenshot;
    clv_vec3 eye; /* like the angles, not a number where the command line does not say */
    float yaw, pitch, time;
    settings chosen;
    clv_game_mode mode;
    int32_t size[2];
    uint32_t first_clash, to_warning;
    bool turn_bench, full_screen, flying, to_leak, picks, isolates;
} request;

/* Returns KEEP_GOING, or the status to exit with. The request points into itself and into the arena. */
int parse_request(clv_arena *arena, int argc, char **argv, request *asked);

/* Prints the flags that would start a session where this one is, with its settings. */
void print_restart_flags(const request *asked, const session *walk);

#endif
