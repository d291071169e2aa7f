/* One call on the movers: who is in the level, and what has happened so far. */
#ifndef CLV_MOVERS_VISIT_H
#define CLV_MOVERS_VISIT_H

#include "movers/actor.h"

typedef struct {
    const clv_movers *movers;
    clv_play *play;
    double seconds;

    /* For clv_movers_tick. */
    const clv_rider *cargo;
    uint32_t cargo_count;
    clv_mover_events summary;
} clv_visit;

bool clv_is_present(const clv_visitor *visitor);

/* NULL where there is no such visitor, or it is absent. */
clv_visitor *clv_visitor_at(const clv_visit *visit, uint32_t index);

/* Its options, with its body for their asker. */
clv_move_options clv_visitor_options(const clv_movers *movers, const clv_visitor *visitor);

/* Puts its body where it stands, or disables that while it is absent. */
void clv_place_visitor(const clv_movers *movers, const clv_visitor *visitor);

/* A visitor's way is the line along which it has walked and ridden since it last touched things. */
static inline void clv_begin_way(clv_visitor *visitor) {
    visitor->last.way_start = visitor->last.way_end = visitor->player.origin;
}

/* Where the game has put the visitor somewhere else, its way begins again there. */
static inline void clv_resume_way(clv_visitor *visitor) {
    if (!clv_near(clv_widen(visitor->last.way_end), clv_widen(visitor->player.origin), 0))
        clv_begin_way(visitor);
}

void clv_report(clv_visit *visit, clv_event event);

/* An event with no more to it than its actor and its visitor. */
static inline clv_event clv_event_of(clv_event_kind kind, const clv_actor *actor, uint32_t visitor) {
    return (clv_event){kind, actor->entity, .other = CLV_NONE, .visitor = visitor};
}

#endif
