#include "source/import/ifc/units.h"

#include "base/text.h"

enum { DEEPEST = 8 }; /* of units that are given in others; it ends a ring */

static const clv_step_record *first_of(const clv_step_file *file, const char *type) {
    CLV_EACH (const clv_step_record, record, file->records)
        if (clv_step_is(record, type)) return record;
    return NULL;
}

static double prefix_factor(const char *prefix) {
    static const struct {
        const char *greater, *lesser;
        double factor;
    } prefixes[] = {{"DECA", "DECI", 1e1},   {"HECTO", "CENTI", 1e2}, {"KILO", "MILLI", 1e3},
                    {"MEGA", "MICRO", 1e6},  {"GIGA", "NANO", 1e9},   {"TERA", "PICO", 1e12},
                    {"PETA", "FEMTO", 1e15}, {"EXA", "ATTO", 1e18}};
    for (size_t i = 0; i < CLV_COUNT_OF(prefixes); i++) {
        if (clv_step_says(prefix, prefixes[i].greater)) return prefixes[i].factor;
        if (clv_step_says(prefix, prefixes[i].lesser)) return 1 / prefixes[i].factor;
    }
    return prefix && *prefix == '$' ? 1 : 0;
}

/* 0 where the file does not say. */
static double metres_in(const clv_step_file *file, const clv_step_record *unit) {
    double factor = 1;
    for (uint32_t depth = 0; depth < DEEPEST && unit; depth++) {
        if (clv_step_is(unit, "IfcSIUnit")) return factor * prefix_factor(clv_step_attribute(unit, 2));
        const clv_step_record *measure = clv_step_follow(file, unit, 3);
        factor *= clv_step_number(clv_step_attribute(measure, 0), 0);
        unit = clv_step_follow(file, measure, 1);
    }
    return 0;
}

bool clv_ifc_length_unit(const clv_step_file *file, clv_context *context, clv_ifc_unit *unit) {
    const clv_step_record *units = clv_step_follow(file, first_of(file, "IfcProject"), 8);
    CLV_STEP_EACH(item, clv_step_attribute(units, 0)) {
        const clv_step_record *record = clv_step_target(file, item);
        if (!clv_step_says(clv_step_attribute(record, 1), "LENGTHUNIT")) continue;
        *unit = (clv_ifc_unit){record, metres_in(file, record)};
        return (unit->metres > 0 && isfinite(unit->metres)) ||
               CLV_REFUSE(context, record->line, "the unit of length, #%u, has no size in metres",
                          record->id);
    }
    *unit = (clv_ifc_unit){.metres = 1};
    clv_warn(context, (clv_place){0}, "export it again, or give --scale",
             "the model has no IfcProject with a unit of length, so it is taken as metres");
    return true;
}

enum { EASTING, NORTHING, HEIGHT, AXIS_X, AXIS_Y, SCALE, PART_COUNT };

/* A map conversion as the file writes it. */
typedef struct {
    const clv_step_record *record;
    const char *parts[PART_COUNT], *map;
    double metres; /* in the map's unit, or 0 where it is not given */
} stated_conversion;

static const clv_step_record *property_set(const clv_step_file *file, const char *quoted_name) {
    CLV_EACH (const clv_step_record, record, file->records) {
        const char *name = clv_step_is(record, "IfcPropertySet") ? clv_step_attribute(record, 2) : NULL;
        if (name && clv_name_starts(name, quoted_name)) return record;
    }
    return NULL;
}

static const char *property(const clv_step_file *file, const clv_step_record *set, const char *quoted_name) {
    CLV_STEP_EACH(item, clv_step_attribute(set, 4)) {
        const clv_step_record *record = clv_step_target(file, item);
        const char *name = clv_step_attribute(record, 0);
        if (name && clv_name_starts(name, quoted_name)) return clv_step_attribute(record, 2);
    }
    return NULL;
}

static stated_conversion find_conversion(const clv_step_file *file) {
    static const char *const names[] = {"'Eastings'",      "'Northings'",     "'OrthogonalHeight'",
                                        "'XAxisAbscissa'", "'XAxisOrdinate'", "'Scale'"};
    static const char *const types[] = {"IfcMapConversion", "IfcMapConversionScaled", "IfcRigidOperation"};
    stated_conversion found = {0};
    for (size_t i = 0; i < CLV_COUNT_OF(types) && !found.record; i++) found.record = first_of(file, types[i]);
    const char *easting = clv_step_attribute(found.record, 2);
    if (clv_step_says(easting, "IfcPlaneAngleMeasure")) return (stated_conversion){0}; /* on no flat map */
    if (found.record) {
        const clv_step_record *map = clv_step_follow(file, found.record, 1);
        for (uint32_t i = 0; i < PART_COUNT; i++) found.parts[i] = clv_step_attribute(found.record, 2 + i);
        found.map = clv_step_attribute(map, 0);
        found.metres = metres_in(file, clv_step_follow(file, map, 6));
        return found;
    }
    found.record = property_set(file, "'ePSet_MapConversion'");
    if (!found.record) return found;
    for (uint32_t i = 0; i < PART_COUNT; i++) found.parts[i] = property(file, found.record, names[i]);
    found.map = property(file, property_set(file, "'ePSet_ProjectedCRS'"), "'Name'");
    return found;
}

/* Exporters write a conversion that does nothing where there is none. */
static clv_georeference unless_idle(clv_georeference place) {
    const bool is_idle = clv_length(place.origin) == 0 && place.x_axis.x > 0 && place.x_axis.y == 0;
    return is_idle || !isfinite(clv_length(place.origin)) ? (clv_georeference){0} : place;
}

static clv_vec level_direction(double x, double y) {
    const double length = clv_length(clv_xyz(x, y, 0));
    return length > 0 && isfinite(length) ? clv_xyz(x / length, y / length, 0) : clv_axis(0);
}

static bool is_near_one(double scale) {
    return fabs(scale - 1) < CLV_MAP_SCALE_RANGE;
}

clv_georeference clv_ifc_map_conversion(clv_arena *arena, const clv_step_file *file, double metres,
                                        clv_context *context) {
    const stated_conversion stated = find_conversion(file);
    if (!stated.record) return (clv_georeference){0};
    double parts[PART_COUNT];
    for (uint32_t i = 0; i < PART_COUNT; i++) parts[i] = clv_step_number(stated.parts[i], i == SCALE);
    /* The scale should turn the project's units into the map's, and so tells those where they are not given.
     * Exporters also leave that part of it out, or write it upside down. */
    const bool says_metres = is_near_one(parts[SCALE] / metres) || is_near_one(parts[SCALE] * metres);
    const double map_metres = stated.metres > 0 ? stated.metres : says_metres ? 1 : metres;
    double scale = parts[SCALE] * map_metres / metres;
    if (!is_near_one(scale)) scale = parts[SCALE] * metres / map_metres;
    if (!is_near_one(scale)) scale = parts[SCALE];
    if (!is_near_one(scale)) {
        clv_note(context, stated.record->line,
                 "the map conversion's scale of %g fits no units, and is ignored", scale);
        scale = 1;
    }
    return unless_idle(
        (clv_georeference){clv_step_text(arena, stated.map),
                           clv_scale(clv_xyz(parts[EASTING], parts[NORTHING], parts[HEIGHT]), map_metres),
                           clv_scale(level_direction(parts[AXIS_X], parts[AXIS_Y]), scale)});
}

/* Of an IfcCartesianPoint or an IfcDirection. */
static clv_vec coordinates(const clv_step_record *record) {
    clv_vec found = {0};
    const char *item = clv_step_first(clv_step_attribute(record, 0));
    for (uint32_t i = 0; i < 3; i++, item = clv_step_next(item)) found.at[i] = clv_step_number(item, 0);
    return found;
}

clv_georeference clv_ifc_world_system(const clv_step_file *file, double metres) {
    CLV_STEP_EACH(item, clv_step_attribute(first_of(file, "IfcProject"), 7)) {
        const clv_step_record *system = clv_step_follow(file, clv_step_target(file, item), 4);
        if (!clv_step_is(system, "IfcAxis2Placement3D")) continue;
        const clv_vec x_axis = coordinates(clv_step_follow(file, system, 2));
        return unless_idle(
            (clv_georeference){"", clv_scale(coordinates(clv_step_follow(file, system, 0)), metres),
                               level_direction(x_axis.x, x_axis.y)});
    }
    return (clv_georeference){0};
}
