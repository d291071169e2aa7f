#include "movers/visit.h"

bool clv_is_present(const clv_visitor *visitor) {
    return visitor->role >= CLV_ROLE_PLAYER && visitor->role <= CLV_ROLE_CARGO && visitor->options &&
           clv_is_finite(visitor->player.origin);
}

clv_visitor *clv_visitor_at(const clv_visit *visit, uint32_t index) {
    const clv_play *play = visit->play;
    return index < play->visitor_count && clv_is_present(&play->visitors[index]) ? &play->visitors[index]
                                                                                 : NULL;
}

clv_move_options clv_visitor_options(const clv_movers *movers, const clv_visitor *visitor) {
    clv_move_options options = *visitor->options;
    if (clv_body_describe(movers->world, visitor->body).exists) options.filter.asker = visitor->body;
    return options;
}

void clv_place_visitor(const clv_movers *movers, const clv_visitor *visitor) {
    const bool is_present = clv_is_present(visitor);
    if (!clv_body_enable(movers->world, visitor->body, is_present) || !is_present) return;
    const clv_pose pose = {visitor->player.origin,
                           clv_body_describe(movers->world, visitor->body).pose.angles};
    clv_body_move(movers->world, visitor->body, &pose, NULL);
}

void clv_report(clv_visit *visit, clv_event event) {
    clv_play *play = visit->play;
    if (event.visitor >= play->visitor_count) event.visitor = CLV_NONE;
    if (play->events && play->event_count < play->event_capacity)
        play->events[play->event_count++] = event;
    else
        play->events_lost++;
    if (event.kind == CLV_EVENT_MESSAGE) visit->summary.message = event.text;
    if (event.kind != CLV_EVENT_TELEPORTED) return;
    visit->summary.teleported = true;
    visit->summary.yaw = event.yaw;
}
