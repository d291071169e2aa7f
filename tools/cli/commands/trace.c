/* cleave trace: one ray or one swept box. */
#include "cli/commands/commands.h"
#include "cli/commands/level_file.h"
#include "cli/output/json.h"

#include <cleave/collide.h>

#include <math.h>

static const char *contents_name(uint32_t contents) {
    if (contents & CLV_SKY) return "sky";
    if (contents & CLV_SOLID) return "solid";
    if (contents & CLV_WINDOW) return "window";
    if (contents & CLV_CLIP) return "clip";
    return "empty";
}

static void print_hit(const clv_hit *hit, bool as_json) {
    if (as_json)
        print_json(json_pack("{s:f, s:o, s:o, s:b, s:s}", "fraction", hit->fraction, "end",
                             point_as_json(hit->end), "normal", point_as_json(hit->normal), "start_solid",
                             hit->start_solid, "contents", contents_name(hit->contents)));
    else if (hit->start_solid)
        printf("starts in %s\n", contents_name(hit->contents));
    else if (hit->fraction == 1)
        printf("clear to (%g %g %g)\n", hit->end.x, hit->end.y, hit->end.z);
    else
        printf("hits %s after %g of the way, at (%g %g %g), normal (%g %g %g)\n",
               contents_name(hit->contents), hit->fraction, hit->end.x, hit->end.y, hit->end.z, hit->normal.x,
               hit->normal.y, hit->normal.z);
}

int run_trace(int argc, char **argv) {
    clv_sweep sweep = {.from.x = NAN, .to.x = NAN, .box.min.x = NAN, .mask = CLV_BLOCKS_PLAYER};
    bool as_json = false;
    const flag flags[] = {
        {"from", "X,Y,Z", "where it starts", take_point, &sweep.from, 0},
        {"to", "X,Y,Z", "where it is going", take_point, &sweep.to, 0},
        {"box", "X0,Y0,Z0,X1,Y1,Z1", "sweep this box, which clip brushes stop too", take_box, &sweep.box, 0},
        {"json", NULL, "print JSON", take_switch, &as_json, 0},
        {0},
    };
    const command spec = {
        "cleave trace", "LEVEL.bsp", "Casts a ray, or sweeps a box, through the level's world." ANY_LEVEL,
        "cleave trace cloister.bsp --from 0,-200,64 --to 0,-200,-64 --box -16,-16,-24,16,16,32", flags};
    const char *input = NULL;
    const int status = parse_arguments(&spec, argc, argv, &input);
    if (status != KEEP_GOING) return status;
    if (isnan(sweep.from.x) || isnan(sweep.to.x)) return usage_error(&spec, "it needs both --from and --to");
    clv_error error;
    clv_level *level = open_level(input, NULL, &error);
    if (!level) return report_failure(&error);
    const clv_hit hit = isnan(sweep.box.min.x) ? clv_cast_ray(level, sweep.from, sweep.to, CLV_BLOCKS_SHOTS)
                                               : clv_sweep_box(level, &sweep);
    print_hit(&hit, as_json);
    clv_level_free(level);
    return EXIT_DONE;
}
