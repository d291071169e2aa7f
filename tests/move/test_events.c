/* Many visitors at once, and what the game is told. */
#include "support/crowds.h"

static clv_vec3 offset_of(const crowd *all, uint32_t entity) {
    return clv_movers_describe(all->movers, entity).pose.origin;
}

static void players_and_monsters_open_doors_in_one_step_and_cargo_does_not(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 3; i++)
        add_brush(source, "func_door", "angle -1 wait 0.5 speed 400", V(-220 + 200 * i, 0, 0),
                  V(-180 + 200 * i, 8, 108));
    crowd *all = crowd_new(compile_room(source), 0);
    for (clv_role role = CLV_ROLE_PLAYER; role <= CLV_ROLE_CARGO; role++)
        add_visitor(all, role, P(-400 + 200.0f * role, -40, 24), false);
    play_for(all, TICK);
    assert_int_equal(all->play.event_count, 2);
    assert_int_equal(find_event(all, CLV_EVENT_STARTED, 1).visitor, 0);
    assert_int_equal(find_event(all, CLV_EVENT_STARTED, 2).visitor, 1);
    assert_true(clv_movers_describe(all->movers, 2).moving && clv_movers_describe(all->movers, 2).outward);
    all->visitors[1].role = CLV_ROLE_ABSENT;
    play_for(all, 2);
    assert_true(offset_of(all, 1).z == 100 && offset_of(all, 2).z == 0 && offset_of(all, 3).z == 0);
    assert_true(count_events(all, CLV_EVENT_STARTED, 1) == 1 && count_events(all, CLV_EVENT_STOPPED, 1) == 1);
    assert_true(count_events(all, CLV_EVENT_STARTED, 2) == 2 && count_events(all, CLV_EVENT_STOPPED, 2) == 2);
    crowd_free(all);
    map_free(source);
}

static void each_game_says_what_a_monster_sets_off(void **state) {
    static const struct {
        clv_dialect dialect;
        const char *keys;
        uint32_t by[3];
    } cases[] = {{CLV_DIALECT_QUAKE, "target it", {1, 0, 0}},
                 {CLV_DIALECT_QUAKE2, "target it spawnflags 3", {0, 1, 0}},
                 {CLV_DIALECT_HALF_LIFE, "target it spawnflags 5", {1, 1, 1}}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = map_with_room();
        add_brush(source, "trigger_multiple", cases[i].keys, V(-64, -64, 0), V(64, 64, 64));
        add_mark(source, "thing", "targetname it", V(0, 0, 99));
        const clv_level *level = compile_as(source, cases[i].dialect);
        for (clv_role role = CLV_ROLE_PLAYER; role <= CLV_ROLE_CARGO; role++) {
            crowd *all = crowd_new(level, 0);
            add_visitor(all, role, P(0, 0, 40), false);
            play_for(all, 0.1);
            assert_int_equal(count_events(all, CLV_EVENT_ENTERED, 1), 1);
            assert_int_equal(count_events(all, CLV_EVENT_FIRED, 2), cases[i].by[role - CLV_ROLE_PLAYER]);
            crowd_free(all);
        }
        map_free(source);
    }
}

/* The oracle keeps a table of who is in what, from the boxes as the map has them. */
static void entries_and_exits_agree_with_a_table(void **state) {
    enum { TRIGGERS = 12 };
    static const char *const classes[] = {"trigger_multiple", "trigger_changelevel", "trigger_hurt",
                                          "trigger_mine"};
    uint64_t seed = 5;
    map *source = map_with_room();
    clv_bounds boxes[TRIGGERS];
    for (int i = 0; i < TRIGGERS; i++) {
        const clv_vec low = V(floor(uniform(&seed, -250, 100)), floor(uniform(&seed, -250, 100)), 8 * i);
        boxes[i] = (clv_bounds){low, clv_add(low, V(40 + 8 * i, 140 - 8 * i, 50))};
        add_brush(source, classes[i % 4], i == 2 ? "targetname doomed" : "", boxes[i].min, boxes[i].max);
    }
    add_mark(source, "trigger_relay", "targetname kill killtarget doomed", V(0, 0, 99));
    crowd *all = crowd_new(compile_room(source), 0);
    for (int i = 0; i < MOST_VISITORS; i++) add_visitor(all, CLV_ROLE_PLAYER, P(0, 0, 0), false);
    bool inside[MOST_VISITORS][TRIGGERS] = {0};
    uint32_t entries = 0;
    for (int step = 0; step < 300; step++) {
        for (int i = 0; i < MOST_VISITORS; i++) {
            if (uniform(&seed, 0, 1) < 0.5) continue;
            all->visitors[i].player.origin =
                clv_narrow(random_point(&seed, V(-256, -256, 0), V(256, 256, 150)));
            all->visitors[i].player.crouched = uniform(&seed, 0, 1) < 0.5;
            all->visitors[i].role = (clv_role)uniform(&seed, 0, 3.99);
        }
        forget_events(all);
        if (step == 200) assert_int_equal(clv_movers_fire(all->movers, &all->play, "kill", CLV_NONE), 1);
        clv_movers_step(all->movers, &all->play, TICK);
        for (const clv_event *event = all->events; event < all->events + all->play.event_count; event++) {
            if (event->kind != CLV_EVENT_ENTERED && event->kind != CLV_EVENT_LEFT) continue;
            bool *is_in = &inside[event->visitor][event->entity - 1];
            assert_int_equal(*is_in, event->kind == CLV_EVENT_LEFT);
            *is_in = !*is_in;
            entries += *is_in;
        }
        for (int i = 0; i < MOST_VISITORS * TRIGGERS; i++) {
            const clv_visitor *who = &all->visitors[i / TRIGGERS];
            const clv_bounds box = {V(-17, -17, -25), V(17, 17, who->player.crouched ? 9 : 33)};
            const clv_bounds reach = clv_bounds_moved(box, clv_widen(who->player.origin));
            const bool counts = who->role != CLV_ROLE_ABSENT && (i % TRIGGERS != 2 || step <= 200);
            assert_int_equal(inside[i / TRIGGERS][i % TRIGGERS],
                             counts && clv_bounds_meet(&reach, &boxes[i % TRIGGERS]));
        }
    }
    assert_true(entries > 500);
    crowd_free(all);
    map_free(source);
}

static void a_chain_of_calls_reaches_the_games_own_entities_and_names_who_began_it(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_once", "target relay message Run", V(-64, -64, 0), V(64, 64, 64));
    add_mark(source, "trigger_relay", "targetname relay target wake killtarget prize delay 1", V(0, 0, 99));
    add_mark(source, "monster_ogre", "targetname wake target gate", V(100, 0, 99));
    add_mark(source, "my_siren", "targetname wake", V(100, 0, 99));
    add_mark(source, "monster_dog", "targetname prize", V(100, 0, 99));
    add_mark(source, "monster_dog", "targetname wake spawnflags 512", V(100, 0, 99));
    add_brush(source, "func_door", "targetname gate angle -1 wait -1", V(200, 0, 0), V(216, 16, 58));
    crowd *all = crowd_new(compile_room(source), 0);
    add_visitor(all, CLV_ROLE_PLAYER, P(-200, 0, 24), false);
    const uint32_t second = add_visitor(all, CLV_ROLE_PLAYER, P(0, 0, 24), false);
    play_for(all, 0.9);
    assert_string_equal(find_event(all, CLV_EVENT_MESSAGE, 1).text, "Run");
    assert_int_equal(count_events(all, CLV_EVENT_LEFT, 1), 1); /* it is spent */
    assert_int_equal(count_events(all, CLV_EVENT_FIRED, 3), 0);
    forget_events(all);
    play_for(all, 0.2);
    assert_int_equal(all->play.event_count, 3);
    for (uint32_t entity = 3; entity <= 4; entity++) {
        const clv_event fired = find_event(all, CLV_EVENT_FIRED, entity);
        assert_true(fired.other == 2 && fired.visitor == second);
        assert_string_equal(fired.text, "wake");
    }
    assert_int_equal(find_event(all, CLV_EVENT_REMOVED, 5).other, 2);
    assert_int_equal(clv_movers_fire(all->movers, &all->play, "prize", 0), 0);
    assert_int_equal(clv_movers_fire(all->movers, &all->play, "wake", 0), 2);
    assert_int_equal(clv_movers_fire(all->movers, &all->play, "no one", 0), 0);
    assert_int_equal(clv_movers_fire(all->movers, &all->play, NULL, 0), 0);
    assert_false(clv_movers_fire_targets(all->movers, 4, 0) || clv_movers_fire_targets(all->movers, 999, 0));
    assert_true(clv_movers_fire_targets(all->movers, 3, 77));
    play_for(all, 1);
    assert_true(find_event(all, CLV_EVENT_FIRED, 7).other == 3 && offset_of(all, 7).z == 50);
    assert_int_equal(find_event(all, CLV_EVENT_STOPPED, 7).visitor, CLV_NONE);
    assert_true(clv_movers_remove(all->movers, &all->play, 7));
    assert_false(clv_movers_remove(all->movers, &all->play, 7) ||
                 clv_movers_describe(all->movers, 7).is_there);
    assert_true(count_events(all, CLV_EVENT_REMOVED, 7) == 1 && !clv_movers_props(all->movers, 1).count);
    crowd_free(all);
    map_free(source);
}

static void the_later_quakes_take_a_name_in_any_letter_case(void **state) {
    for (clv_dialect dialect = CLV_DIALECT_QUAKE; dialect <= CLV_DIALECT_QUAKE3; dialect++) {
        map *source = map_with_room();
        add_brush(source, "func_door", "targetname Gate", V(200, 0, 0), V(216, 16, 58));
        add_mark(source, "thing", "targetname gate", V(0, 0, 99));
        crowd *all = crowd_new(compile_as(source, dialect), 0);
        assert_int_equal(clv_movers_fire(all->movers, &all->play, "gate", CLV_NONE),
                         dialect == CLV_DIALECT_QUAKE2 || dialect == CLV_DIALECT_QUAKE3 ? 2 : 1);
        crowd_free(all);
        map_free(source);
    }
}

static void a_relay_passes_on_every_call_even_while_it_waits(void **state) {
    map *source = map_with_room();
    add_mark(source, "trigger_relay", "targetname relay target count delay 1", V(0, 0, 99));
    add_mark(source, "trigger_counter", "targetname count count 3 target done", V(0, 0, 99));
    add_mark(source, "thing", "targetname done", V(0, 0, 99));
    const clv_level *level = compile_room(source);
    for (int apart = 0; apart < 2; apart++) {
        crowd *all = crowd_new(level, 0);
        for (int call = 0; call < 3; call++) {
            clv_movers_fire(all->movers, &all->play, "relay", CLV_NONE);
            play_for(all, 0.25 * apart);
        }
        play_for(all, apart ? 0.7 : 0.95);
        assert_int_equal(count_events(all, CLV_EVENT_FIRED, 2), 2 * apart);
        play_for(all, 0.1);
        assert_int_equal(count_events(all, CLV_EVENT_FIRED, 2), 3);
        assert_int_equal(count_events(all, CLV_EVENT_FIRED, 3), 1);
        crowd_free(all);
    }
    map_free(source);
}

static void a_lift_that_would_crush_one_rider_moves_none(void **state) {
    map *source = map_with_room();
    add_box(source, V(40, -64, 100), V(128, 64, 120), "wall");
    add_brush(source, "func_door", "targetname up angle -1 lip -140 wait -1", V(-128, -64, 0),
              V(128, 64, 16));
    crowd *all = crowd_new(compile_room(source), 0);
    add_visitor(all, CLV_ROLE_PLAYER, P(-80, 0, 40.1f), true);
    add_visitor(all, CLV_ROLE_MONSTER, P(80, 0, 40.1f), true);
    clv_movers_fire(all->movers, &all->play, "up", 0);
    play_for(all, 1);
    assert_near(offset_of(all, 1).z, 27.5, 0.5);
    assert_near(all->visitors[0].player.origin.z, 40 + offset_of(all, 1).z, 0.11);
    assert_int_equal(find_event(all, CLV_EVENT_CRUSHED, 1).visitor, 1);
    assert_true(all->visitors[1].player.crushed && !all->visitors[0].player.crushed);
    all->visitors[1].role = CLV_ROLE_ABSENT; /* as a game would, once it has died of that */
    play_for(all, 2);
    assert_near(all->visitors[0].player.origin.z, 196, 0.11);
    assert_near(clv_body_describe(all->world, all->visitors[0].body).pose.origin.z, 196, 0.11);
    assert_false(clv_body_describe(all->world, all->visitors[1].body).enabled);
    assert_true(count_events(all, CLV_EVENT_STARTED, 1) == 1 && count_events(all, CLV_EVENT_STOPPED, 1) == 1);
    crowd_free(all);
    map_free(source);
}

static void riders_shoulder_to_shoulder_keep_their_places_on_a_train(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_train", "targetname go target a speed 1500", V(0, 0, 200), V(140, 64, 216));
    add_mark(source, "path_corner", "targetname a target b", V(-240, 0, 32));
    add_mark(source, "path_corner", "targetname b target c", V(100, 0, 32));
    add_mark(source, "path_corner", "targetname c", V(-200, 100, 100));
    crowd *all = crowd_new(compile_room(source), 0);
    for (int i = 0; i < 4; i++)
        add_visitor(all, CLV_ROLE_MONSTER, P(-220 + 32.5f * (float)i, 32, 72.1f), true);
    play_for(all, 0.1);
    clv_movers_fire(all->movers, &all->play, "go", CLV_NONE);
    play_for(all, 1);
    for (int i = 0; i < 4; i++)
        assert_true(clv_near(clv_widen(all->visitors[i].player.origin), V(-180 + 32.5 * i, 132, 140), 0.11));
    assert_int_equal(all->play.event_count, 3); /* fired, started and stopped: it only passed the corner */
    crowd_free(all);
    map_free(source);
}

/* It goes 200 units a step, on foot or on a train, and each trigger is 2 thick. */
static void a_visitor_meets_the_triggers_that_it_crosses_within_a_step(void **state) {
    for (int trial = 0; trial < 6; trial++) {
        enum { WALKS, RIDES, IS_PUT } const how = trial / 2;
        map *source = map_with_room();
        add_brush(source, "trigger_multiple", "target it", V(0, -64, 0), V(2, 64, 128));
        add_brush(source, "trigger_multiple", "target it", V(-90, 50, 0), V(-88, 90, 128));
        add_mark(source, "thing", "targetname it", V(0, 0, 99));
        add_brush(source, "func_train", "targetname go target a speed 2000", V(0, 0, 200), V(40, 40, 208));
        add_mark(source, "path_corner", "targetname a target b", V(-120, -20, 0));
        add_mark(source, "path_corner", "targetname b", V(40, 100, 0));
        crowd *all = crowd_new(compile_as(source, trial % 2 ? CLV_DIALECT_HALF_LIFE : CLV_DIALECT_QUAKE), 0);
        all->options.walk_speed = 2000;
        clv_visitor *who = &all->visitors[add_visitor(all, CLV_ROLE_PLAYER,
                                                      P(-100, 0, 8.1f - all->options.box.min.z), true)];
        play_for(all, 0.1);
        if (how == IS_PUT) who->player.origin = P(60, 120, who->player.origin.z);
        if (how == RIDES) clv_movers_fire(all->movers, &all->play, "go", 0);
        clv_movers_walk(all->movers, who,
                        how == WALKS ? &(clv_move_input){.x = 0.8f, .y = 0.6f} : &(clv_move_input){0}, 0.1f);
        for (int step = 0; step < 3; step++) clv_movers_step(all->movers, &all->play, 0.1f);
        assert_true(who->player.origin.x > 40);
        assert_int_equal(count_events(all, CLV_EVENT_ENTERED, 1), how != IS_PUT);
        assert_int_equal(count_events(all, CLV_EVENT_LEFT, 1), how != IS_PUT);
        assert_int_equal(count_events(all, CLV_EVENT_FIRED, 3), how != IS_PUT);
        assert_int_equal(count_events(all, CLV_EVENT_ENTERED, 2), 0); /* beside its way */
        crowd_free(all);
        map_free(source);
    }
}

/* A floor, two walls and a roof are an entity each, in every order, with their caller among them. */
static map *car_in_parts(map *source, int first, const char *keys) {
    const clv_bounds parts[] = {{V(-200, -20, 8), V(-130, 20, 16)},
                                {V(-204, -20, 8), V(-200, 20, 74)},
                                {V(-130, -20, 8), V(-126, 20, 74)},
                                {V(-200, -20, 74), V(-130, 20, 78)}};
    for (int i = 0; i < 4; i++) {
        const clv_bounds *part = &parts[(first + i) % 4];
        const clv_vec size = clv_bounds_size(part);
        char all_keys[99];
        snprintf(all_keys, sizeof all_keys, "targetname go spawnflags 4 wait 0.3 speed 1500 %s lip %g", keys,
                 (strstr(keys, "-1") ? size.z : size.x) - 150);
        add_brush(source, "func_door", all_keys, part->min, part->max);
        if (i == 1) add_mark(source, "trigger_relay", "targetname start target go", V(0, 0, 99));
    }
    return source;
}

static void riders_keep_their_places_in_a_car_of_several_movers(void **state) {
    for (int trial = 0; trial < 8; trial++) {
        map *source = car_in_parts(map_with_room(), trial / 2, trial % 2 ? "angle -1" : "angle 0");
        crowd *all = crowd_new(compile_room(source), 0);
        for (int i = 0; i < 2; i++)
            add_visitor(all, CLV_ROLE_PLAYER, P(-183 + 35.0f * (float)i, 0, 40.1f), true);
        play_for(all, 0.1);
        clv_movers_fire(all->movers, &all->play, "start", 0);
        double farthest = 0;
        for (int tick = 0; tick < 84; tick++) {
            play_for(all, TICK);
            const clv_vec car = clv_widen(offset_of(all, 1));
            farthest = clv_max(farthest, clv_length(car));
            assert_true(clv_near(car, clv_widen(offset_of(all, 5)), 0));
            for (int i = 0; i < 2; i++)
                assert_true(clv_near(clv_widen(all->visitors[i].player.origin),
                                     clv_add(car, V(-183 + 35 * i, 0, 40)), 0.11));
        }
        assert_true(farthest == 150 && clv_length(clv_widen(offset_of(all, 1))) == 0);
        crowd_free(all);
        map_free(source);
    }
}

static void a_cars_wall_crushes_a_rider_whom_the_level_holds_back(void **state) {
    for (int first = 0; first < 4; first++) {
        map *source = map_with_room();
        add_box(source, V(-100, -4, 30), V(-92, 4, 40), "wall");
        crowd *all = crowd_new(compile_room(car_in_parts(source, first, "angle 0")), 0);
        add_visitor(all, CLV_ROLE_PLAYER, P(-170, 0, 40.1f), true);
        play_for(all, 0.1);
        clv_movers_fire(all->movers, &all->play, "start", 0);
        play_for(all, 0.1);
        const uint32_t rear = (uint32_t)(5 - first) % 4;
        assert_int_equal(count_events(all, CLV_EVENT_CRUSHED, rear + (rear < 2 ? 1 : 2)), 1);
        crowd_free(all);
        map_free(source);
    }
}

static void a_shut_door_says_why_once_for_each_touch(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_door", "targetname locked message Locked", V(64, -256, 0), V(80, 256, 128));
    crowd *all = crowd_new(compile_room(source), 0);
    add_visitor(all, CLV_ROLE_MONSTER, P(0, 100, 24), false);
    add_visitor(all, CLV_ROLE_PLAYER, P(0, 0, 24), false);
    for (uint32_t touches = 1; touches <= 2; touches++) {
        all->inputs[0].x = all->inputs[1].x = 1;
        play_for(all, 1);
        all->inputs[0].x = all->inputs[1].x = -1;
        play_for(all, 0.2);
        assert_int_equal(count_events(all, CLV_EVENT_MESSAGE, 1), touches);
    }
    assert_int_equal(find_event(all, CLV_EVENT_MESSAGE, 1).visitor, 1);
    crowd_free(all);
    map_free(source);
}

static void all_in_a_teleporter_go_at_once(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_teleport", "target far", V(0, -64, 0), V(256, 64, 64));
    add_mark(source, "info_teleport_destination", "targetname far angle 90", V(-200, -200, 0));
    crowd *all = crowd_new(compile_room(source), 0);
    for (clv_role role = CLV_ROLE_PLAYER; role <= CLV_ROLE_CARGO; role++)
        add_visitor(all, role, P(50.0f * role, 0, 24), true);
    play_for(all, TICK);
    assert_int_equal(count_events(all, CLV_EVENT_TELEPORTED, 1), 2);
    const clv_event sent = find_event(all, CLV_EVENT_TELEPORTED, 1);
    assert_true(sent.visitor == 0 && sent.other == 2 && sent.yaw == 90);
    assert_near(clv_body_describe(all->world, all->visitors[1].body).pose.origin.y, -200, 0);
    assert_near(all->visitors[2].player.origin.x, 150, 0);
    crowd_free(all);
    map_free(source);
}

/* The oracle floods over every pair. */
static void doors_move_with_those_that_they_touch_at_any_remove(void **state) {
    enum { DOORS = 60 };
    uint64_t seed = 11;
    map *source = map_with_room();
    clv_bounds boxes[DOORS];
    for (int i = 0; i < DOORS; i++) {
        const clv_vec low = V(8 * floor(uniform(&seed, -30, 24)), 8 * floor(uniform(&seed, -30, 24)), 0);
        boxes[i] = (clv_bounds){low, clv_add(low, V(40, 40, 40))};
        add_brush(source, "func_door", "angle -1 health 1", boxes[i].min, boxes[i].max);
    }
    const clv_level *level = compile_room(source);
    uint32_t others = 0;
    for (uint32_t first = 0; first < DOORS; first += 3) {
        bool linked[DOORS] = {0};
        linked[first] = true;
        for (int i = 0; i < DOORS * DOORS * DOORS; i++)
            linked[i % DOORS] |=
                linked[i / DOORS % DOORS] && clv_bounds_meet(&boxes[i % DOORS], &boxes[i / DOORS % DOORS]);
        crowd *all = crowd_new(level, 0);
        assert_true(clv_movers_work(all->movers, &all->play, 1 + first, CLV_NONE));
        play_for(all, TICK);
        for (uint32_t i = 0; i < DOORS; i++)
            assert_int_equal(count_events(all, CLV_EVENT_STARTED, 1 + i), linked[i]);
        others += (uint32_t)all->play.event_count - 1;
        crowd_free(all);
    }
    assert_in_range(others, 40, 20 * DOORS / 2);
    map_free(source);
}

static void a_full_buffer_counts_what_it_loses_and_changes_nothing_else(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_once", "target gate", V(-64, -64, 0), V(64, 64, 64));
    add_brush(source, "func_door", "targetname gate angle -1 wait -1", V(200, 0, 0), V(216, 16, 58));
    const clv_level *level = compile_room(source);
    static const clv_event_kind kinds[] = {CLV_EVENT_ENTERED, CLV_EVENT_FIRED, CLV_EVENT_STARTED,
                                           CLV_EVENT_LEFT, CLV_EVENT_STOPPED};
    for (size_t room = 0; room <= CLV_COUNT_OF(kinds); room++) {
        crowd *all = crowd_new(level, 0);
        add_visitor(all, CLV_ROLE_PLAYER, P(0, 0, 24), false);
        all->play.event_capacity = room;
        play_for(all, 1);
        assert_true(all->play.event_count == room && all->play.events_lost == CLV_COUNT_OF(kinds) - room);
        for (size_t i = 0; i < room; i++) assert_int_equal(all->events[i].kind, kinds[i]);
        assert_true(all->events[room].entity == 0 && offset_of(all, 2).z == 50);
        crowd_free(all);
    }
    map_free(source);
}

static void what_is_not_a_number_or_is_stale_has_its_answer(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_multiple", "", V(-64, -64, 0), V(64, 64, 64));
    add_brush(source, "func_door", "targetname gate angle -1 wait -1", V(200, 0, 0), V(216, 16, 58));
    crowd *all = crowd_new(compile_room(source), 0);
    for (int i = 0; i < 4; i++) add_visitor(all, CLV_ROLE_PLAYER, P(-60 + 40.0f * (float)i, 0, 24), true);
    static const float times[] = {NAN, INFINITY, 0, -1};
    for (size_t i = 0; i < CLV_COUNT_OF(times); i++)
        assert_false(clv_movers_step(all->movers, &all->play, times[i]));
    assert_int_equal(all->play.event_count, 0);
    play_for(all, TICK);
    assert_int_equal(count_events(all, CLV_EVENT_ENTERED, 1), 4);
    all->visitors[0].player.origin.y = NAN;
    all->visitors[1].options = NULL;
    all->visitors[2].role = (clv_role)99;
    clv_body_remove(all->world, all->visitors[3].body);
    clv_body_remove(all->world, clv_movers_describe(all->movers, 2).body);
    clv_movers_fire(all->movers, &all->play, "gate", 0);
    assert_true(clv_movers_step(all->movers, &all->play, 1));
    assert_int_equal(count_events(all, CLV_EVENT_LEFT, 1), 3);
    assert_near(clv_movers_props(all->movers, NAN).at[0].offset.z, 50, 0);
    assert_false(clv_movers_describe(all->movers, CLV_NONE).is_there);
    assert_false(clv_movers_work(all->movers, &all->play, CLV_NONE, 99));
    crowd_free(all);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_and_monsters_open_doors_in_one_step_and_cargo_does_not),
        cmocka_unit_test(each_game_says_what_a_monster_sets_off),
        cmocka_unit_test(entries_and_exits_agree_with_a_table),
        cmocka_unit_test(a_chain_of_calls_reaches_the_games_own_entities_and_names_who_began_it),
        cmocka_unit_test(the_later_quakes_take_a_name_in_any_letter_case),
        cmocka_unit_test(a_relay_passes_on_every_call_even_while_it_waits),
        cmocka_unit_test(a_lift_that_would_crush_one_rider_moves_none),
        cmocka_unit_test(riders_shoulder_to_shoulder_keep_their_places_on_a_train),
        cmocka_unit_test(a_visitor_meets_the_triggers_that_it_crosses_within_a_step),
        cmocka_unit_test(riders_keep_their_places_in_a_car_of_several_movers),
        cmocka_unit_test(a_cars_wall_crushes_a_rider_whom_the_level_holds_back),
        cmocka_unit_test(a_shut_door_says_why_once_for_each_touch),
        cmocka_unit_test(all_in_a_teleporter_go_at_once),
        cmocka_unit_test(doors_move_with_those_that_they_touch_at_any_remove),
        cmocka_unit_test(a_full_buffer_counts_what_it_loses_and_changes_nothing_else),
        cmocka_unit_test(what_is_not_a_number_or_is_stale_has_its_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
