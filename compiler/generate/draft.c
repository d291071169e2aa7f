#include "generate/draft.h"

#include "base/table.h"
#include "base/text.h"

#include <stdlib.h>

int32_t clv_draft_random(clv_draft *draft, int32_t least, int32_t most) {
    const uint64_t bits = clv_hash_mix(clv_hash_mix(0, ++draft->random), 0) >> 32;
    return least + (int32_t)(bits * (uint64_t)(most - least + 1) >> 32);
}

static void write_coordinate(clv_draft *draft, clv_bytes *to, int32_t parts) {
    if (parts % CLV_DRAFT_PARTS)
        clv_text_append(&draft->arena, to, "%s%d.%03d ", parts < 0 ? "-" : "", abs(parts) / CLV_DRAFT_PARTS,
                        abs(parts) % CLV_DRAFT_PARTS);
    else
        clv_text_append(&draft->arena, to, "%d ", parts / CLV_DRAFT_PARTS);
}

/* The points run clockwise, seen from outside. */
static void write_face(clv_draft *draft, clv_bytes *to, const clv_spot points[3], const char *texture) {
    for (const clv_spot *point = points; point < points + 3; point++) {
        clv_bytes_append(&draft->arena, to, "( ", 2);
        write_coordinate(draft, to, point->x);
        write_coordinate(draft, to, point->y);
        write_coordinate(draft, to, point->z);
        clv_bytes_append(&draft->arena, to, ") ", 2);
    }
    clv_text_append(&draft->arena, to, "%s 0 0 0 1 1\n", texture);
}

static clv_spot foot(clv_post post) {
    return (clv_spot){post.x, post.y, post.low};
}

static clv_spot head(clv_post post) {
    return (clv_spot){post.x, post.y, post.high};
}

void clv_draft_prism(clv_draft *draft, clv_bytes *to, const clv_post *posts, uint32_t count,
                     const char *texture) {
    clv_bytes_append(&draft->arena, to, "{\n", 2);
    write_face(draft, to, (clv_spot[]){foot(posts[0]), foot(posts[1]), foot(posts[2])}, texture);
    write_face(draft, to, (clv_spot[]){head(posts[2]), head(posts[1]), head(posts[0])}, texture);
    for (uint32_t i = 0; i < count; i++)
        write_face(draft, to, (clv_spot[]){foot(posts[i]), head(posts[i]), head(posts[(i + 1) % count])},
                   texture);
    clv_bytes_append(&draft->arena, to, "}\n", 2);
}

void clv_draft_box(clv_draft *draft, clv_bytes *to, clv_spot low, clv_spot high, const char *texture) {
    clv_post posts[4];
    for (uint32_t i = 0; i < 4; i++)
        posts[i] = (clv_post){CLV_DRAFT_PARTS * (i == 1 || i == 2 ? high.x : low.x),
                              CLV_DRAFT_PARTS * (i >= 2 ? high.y : low.y), CLV_DRAFT_PARTS * low.z,
                              CLV_DRAFT_PARTS * high.z};
    clv_draft_prism(draft, to, posts, 4, texture);
}

void clv_draft_shell(clv_draft *draft, clv_spot low, clv_spot high) {
    const clv_spot a = {low.x - 32, low.y - 32, low.z - 32}, b = {high.x + 32, high.y + 32, high.z + 32};
    clv_bytes *to = &draft->structure;
    clv_draft_box(draft, to, a, (clv_spot){b.x, b.y, low.z}, "flagstone");
    clv_draft_box(draft, to, (clv_spot){a.x, a.y, high.z}, b, "plaster");
    clv_draft_box(draft, to, a, (clv_spot){low.x, b.y, b.z}, "ashlar");
    clv_draft_box(draft, to, a, (clv_spot){b.x, low.y, b.z}, "ashlar");
    clv_draft_box(draft, to, (clv_spot){high.x, a.y, a.z}, b, "ashlar");
    clv_draft_box(draft, to, (clv_spot){a.x, high.y, a.z}, b, "ashlar");
}

void clv_draft_entity(clv_draft *draft, const char *classname, clv_spot origin) {
    clv_text_append(&draft->arena, &draft->entities, "{\n\"classname\" \"%s\"\n\"origin\" \"%d %d %d\"\n}\n",
                    classname, origin.x, origin.y, origin.z);
}
