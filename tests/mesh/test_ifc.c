/* IFC files, read without the converter; or with the one that --converter=PATH names. */
#include "base/text.h"
#include "mesh/models.h"
#include "source/import/line_up.h"

#include <cleave/clash.h>

enum { SKIPPED = 77 };

static const char *converter = "none";

#define METRES "#4=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);"
#define MILLIMETRES "#4=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);"
#define SO_MANY(count, prefix)                                                                               \
    "#4=IFCCONVERSIONBASEDUNIT(#30,.LENGTHUNIT.,'ANY',#31);\n#30=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);\n"  \
    "#31=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(" #count "),#32);\n#32=IFCSIUNIT(*,.LENGTHUNIT.," prefix        \
    ",.METRE.);"

/* A project with a site, #9, and a storey, #11. */
typedef struct {
    clv_bytes text;
    uint32_t last_id;
    bool is_2x3;
} ifc;

#define ADD(file, ...) clv_text_append(test_arena(), &(file)->text, __VA_ARGS__)

static ifc ifc_new(const char *schema, const char *unit) {
    ifc file = {.is_2x3 = strcmp(schema, "IFC2X3") == 0};
    ADD(&file,
        "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
        "FILE_SCHEMA(('%s'));\nENDSEC;\nDATA;\n"
        "#1=IFCCARTESIANPOINT((0.,0.,0.));\n#2=IFCAXIS2PLACEMENT3D(#1,$,$);\n"
        "#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);\n%s\n#5=IFCUNITASSIGNMENT((#4));\n"
        "#6=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);\n"
        "#7=IFCPROJECT('0000000000000000000007',#6,'P',$,$,$,$,(#3),#5);\n#8=IFCLOCALPLACEMENT($,#2);\n"
        "#9=IFCSITE('0000000000000000000009',#6,'S',$,$,#8,$,$,.ELEMENT.,$,$,$,$,$);\n"
        "#10=IFCRELAGGREGATES('0000000000000000000010',#6,$,$,#7,(#9));\n"
        "#11=IFCBUILDINGSTOREY('0000000000000000000011',#6,'Ground',$,$,#8,$,$,.ELEMENT.,0.);\n"
        "#12=IFCRELAGGREGATES('0000000000000000000012',#6,$,$,#9,(#11));\n#13=IFCDIRECTION((0.,0.,1.));\n",
        schema, unit);
    return file;
}

static void relate(ifc *file, const char *type, const char *attributes, uint32_t first, uint32_t second) {
    const uint32_t id = ++file->last_id + 10000;
    ADD(file, "#%u=%s('%022u',#6,$,$,", id, type, id);
    ADD(file, attributes, first, second);
    ADD(file, ");\n");
}

/* The product is #id, and its solid #id + 4. `rest` is what follows its shape among its attributes. */
static void add_loose_box(ifc *file, uint32_t id, const char *type, const char *name, const char *rest,
                          clv_vec low, clv_vec size) {
    ADD(file, "#%u=IFCCARTESIANPOINT((%f,%f));\n#%u=IFCAXIS2PLACEMENT2D(#%u,$);\n", id + 1, size.x / 2,
        size.y / 2, id + 2, id + 1);
    ADD(file, "#%u=IFCRECTANGLEPROFILEDEF(.AREA.,$,#%u,%f,%f);\n", id + 3, id + 2, size.x, size.y);
    ADD(file, "#%u=IFCEXTRUDEDAREASOLID(#%u,#2,#13,%f);\n", id + 4, id + 3, size.z);
    ADD(file, "#%u=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#%u));\n", id + 5, id + 4);
    ADD(file, "#%u=IFCPRODUCTDEFINITIONSHAPE($,$,(#%u));\n", id + 6, id + 5);
    ADD(file, "#%u=IFCCARTESIANPOINT((%f,%f,%f));\n", id + 7, low.x, low.y, low.z);
    ADD(file, "#%u=IFCAXIS2PLACEMENT3D(#%u,$,$);\n#%u=IFCLOCALPLACEMENT(#8,#%u);\n", id + 8, id + 7, id + 9,
        id + 8);
    ADD(file, "#%u=%s('%022u',#6,'%s',$,$,#%u,#%u,%s);\n", id, type, id, name, id + 9, id + 6, rest);
}

static void add_part(ifc *file, uint32_t id, const char *type, const char *name, clv_vec low, clv_vec size) {
    add_loose_box(file, id, type, name, file->is_2x3 || strstr(type, "FLOW") ? "$" : "$,$", low, size);
    relate(file, "IFCRELCONTAINEDINSPATIALSTRUCTURE", "(#%u),#%u", id, 11);
}

static void replace(ifc *file, const char *old, const char *new) {
    const char *text = (const char *)file->text.at, *at = strstr(text, old);
    assert_non_null(at);
    file->text = (clv_bytes){0};
    ADD(file, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

static const char *whole_text(const ifc *file) {
    return clv_text_format(test_arena(), "%sENDSEC;\nEND-ISO-10303-21;\n", (const char *)file->text.at);
}

static const char *save(const ifc *file, const char *name) {
    return write_scratch(name, whole_text(file), strlen(whole_text(file)));
}

static map *job;

static int start_job(void **state) {
    job = map_new();
    job->options.ifc_converter = converter;
    return 0;
}

static int end_job(void **state) {
    map_free(job);
    return 0;
}

static bool try_read(const void *text, size_t size, clv_soup *soup) {
    clv_context context = clv_context_start(&job->options, "a.ifc", &job->error);
    return clv_soup_read(test_arena(), (clv_span){text, size}, NULL, CLV_KEEP_START_MESHES, &context, soup);
}

static clv_soup soup_of(const ifc *file) {
    clv_soup soup;
    if (!try_read(whole_text(file), strlen(whole_text(file)), &soup)) fail_msg("%s", job->error.message);
    return soup;
}

static void assert_refused(const char *text, const char *cause) {
    assert_false(try_read(text, strlen(text), &(clv_soup){0}));
    assert_contains(job->error.message, cause);
}

static const clv_soup_element *element_named(const clv_soup *soup, const char *name) {
    CLV_EACH (const clv_soup_element, element, soup->elements)
        if (strcmp(element->name, name) == 0) return element;
    fail_msg("no element is called %s", name);
    return NULL;
}

static double volume_of(const clv_soup *soup, const char *name) {
    const clv_range own = element_named(soup, name)->triangles;
    double sum = 0;
    for (uint32_t i = own.first; i < own.first + own.count; i++)
        sum += clv_dot(clv_sub(clv_soup_corner(soup, i, 0), soup->bounds.min), clv_soup_area_vector(soup, i));
    return sum / 6;
}

static void assert_at(clv_vec point, clv_vec expected, double tolerance) {
    assert_near(clv_length(clv_sub(point, expected)), 0, tolerance);
}

static ifc one_wall(const char *schema, const char *unit) {
    ifc file = ifc_new(schema, unit);
    add_part(&file, 100, "IFCWALL", "North", V(10, 20, 30), V(4, 2, 3));
    return file;
}

/* ---- both ways ---- */

static void lengths_become_metres(void **state) {
    static const struct {
        const char *unit;
        double metres;
    } cases[] = {{SO_MANY(0.3048, "$"), 0.3048},
                 {SO_MANY(25.4, ".MILLI."), 0.0254},
                 {"#4=IFCSIUNIT(*,.LENGTHUNIT.,.DECA.,.METRE.);", 10}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const ifc file = one_wall("IFC2X3", cases[i].unit);
        const clv_soup soup = soup_of(&file);
        assert_at(soup.bounds.min, clv_scale(V(10, 20, 30), cases[i].metres), 1e-5 * cases[i].metres);
        assert_at(soup.bounds.max, clv_scale(V(14, 22, 33), cases[i].metres), 1e-5 * cases[i].metres);
    }
}

static void a_level_knows_its_elements_and_has_no_others(void **state) {
    ifc file = ifc_new("IFC2X3", MILLIMETRES);
    add_part(&file, 100, "IFCWALLSTANDARDCASE", "B\\X2\\00FC\\X0\\ro''s \\S\\d \\X\\E9; (#1)", V(0, 0, 0),
             V(4000, 250, 2500));
    add_loose_box(&file, 200, "IFCSPACE", "Hall", "$,.ELEMENT.,.INTERNAL.,$", V(0, 0, 0),
                  V(4000, 3000, 2800));
    relate(&file, "IFCRELAGGREGATES", "#%u,(#%u)", 11, 200);
    add_loose_box(&file, 300, "IFCFLOWSEGMENT", "", "$", V(0, 2000, 0), V(4000, 250, 500));
    ADD(&file, "#40=IFCELEMENTASSEMBLY('0000000000000000000040',#6,'Run',$,$,#8,$,$,$,.NOTDEFINED.);\n"
               "#41=IFCSYSTEM('0000000000000000000041',#6,'Hot water',$,$);\n"
               "#42=IFCSYSTEM('0000000000000000000042',#6,'Plumbing',$,$);\n"
               "#43=IFCGROUP('0000000000000000000043',#6,'No system',$,$);\n");
    relate(&file, "IFCRELCONTAINEDINSPATIALSTRUCTURE", "(#%u),#%u", 40, 200);
    relate(&file, "IFCRELAGGREGATES", "#%u,(#%u)", 40, 300);
    relate(&file, "IFCRELASSIGNSTOGROUP", "(#%u),$,#%u", 300, 41);
    relate(&file, "IFCRELASSIGNSTOGROUP", "(#%u),$,#%u", 40, 42);
    relate(&file, "IFCRELASSIGNSTOGROUP", "(#%u),$,#%u", 300, 43);
    add_part(&file, 400, "IFCVIRTUALELEMENT", "Boundary", V(0, 1000, 0), V(4000, 250, 2000));
    const clv_level *compiled = try_compile_mesh(job, save(&file, "b\xc3\xbcro; $(a) 'b'.ifc"));
    if (!compiled) fail_msg("%s", job->error.message);
    clv_level *level = load_bytes(saved_bytes(compiled));
    assert_int_equal(level->element_names.count, 2);
    const uint32_t wall = clv_cast_ray(level, P(64, 4, 100), P(64, 4, 0), CLV_BLOCKS_PLAYER).element,
                   pipe = clv_cast_ray(level, P(64, 68, 100), P(64, 68, 0), CLV_BLOCKS_PLAYER).element;
    assert_string_equal(clv_level_element(level, wall).name, "B\xc3\xbcro's \xc3\xa4 \xc3\xa9; (#1)");
    assert_string_equal(clv_level_element(level, wall).guid, "0000000000000000000100");
    assert_string_equal(clv_level_element_groups(level, wall).class_name, "IfcWallStandardCase");
    assert_string_equal(clv_level_element_groups(level, wall).storey, "Ground");
    assert_string_equal(clv_level_element_groups(level, wall).systems, "");
    assert_string_equal(clv_level_element(level, pipe).name, "IfcFlowSegment #300");
    assert_string_equal(clv_level_element_groups(level, pipe).storey, "Ground");
    assert_string_equal(clv_level_element_groups(level, pipe).systems, "Hot water\nPlumbing");
    assert_string_equal(clv_level_element_groups(level, CLV_NONE).class_name, "");
    clv_level_free(level);
}

static void a_file_in_utf16_reads(void **state) {
    ifc file = one_wall("IFC2X3", METRES);
    replace(&file, "North",
            "S\xfc"
            "d");
    const char *text = whole_text(&file);
    uint8_t *wide = CLV_ZEROED(test_arena(), uint8_t, 2 * strlen(text) + 4);
    wide[0] = 0xff, wide[1] = 0xfe;
    for (size_t i = 0; text[i]; i++) wide[2 * i + 2] = (uint8_t)text[i];
    clv_soup soup;
    assert_true(try_read(wide, 2 * strlen(text) + 2, &soup));
    assert_near(volume_of(&soup, "S\xc3\xbc"
                                 "d"),
                24, 1e-4);
}

/* ---- without the converter ---- */

static void its_lack_is_said(void **state) {
    const ifc old = one_wall("IFC2X3", METRES), new = one_wall("IFC4", METRES);
    soup_of(&old);
    assert_contains(job->messages, "a.ifc: warning: the model is read without IfcConvert, so holes");
    assert_contains(job->messages, "conda-forge ifcopenshell");
    assert_refused(whole_text(&new),
                   "a.ifc: error: the model is IFC4, which is read only through a converter");
    job->options.ifc_converter = "no-such-converter";
    assert_refused(whole_text(&old), "the IFC converter no-such-converter");
}

static void bad_files_are_refused(void **state) {
    ifc file = one_wall("IFC2X3", SO_MANY(0., "$"));
    assert_refused(whole_text(&file), "a.ifc:11: error: the unit of length, #4, has no size");
    assert_refused("PK\3\4", "a.ifc:1: error: the file does not start with ISO-10303-21");
    const char *text = (const char *)file.text.at;
    for (size_t size = strlen("ISO-10303-21"); size < file.text.count; size++)
        assert_refused(clv_text_copy(test_arena(), text, size), "the file is cut off");
    replace(&file, "FILE_SCHEMA", "FILE_SCHEME");
    assert_refused(whole_text(&file), "no FILE_SCHEMA");
}

/* The wall's first corner on the map is (699980 9000010 35), for a model with +X to the north. */
static void map_conversions_line_models_up(void **state) {
    static const struct {
        const char *unit, *conversion, *said;
    } cases[] = {
        {METRES, "699980.,9000010.,35.,$,$,$", "two map conversions"},
        {MILLIMETRES, "699980.,9000010.,35.,1.,0.,0.001", "two map conversions"},
        {MILLIMETRES, "699980.,9000010.,35.,1.,0.,1000.", "two map conversions"},
        {METRES, NULL, "both have the same origin"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        clv_soup soups[2];
        for (uint32_t second = 0; second < 2; second++) {
            ifc file = second ? ifc_new("IFC2X3", cases[i].unit) : one_wall("IFC2X3", METRES);
            const char *numbers = second ? cases[i].conversion : "700000.,9000000.,5.,0.,1.,1.";
            const double per_metre = strstr(cases[i].unit, "MILLI") ? 1000 : 1;
            if (second && numbers)
                add_part(&file, 100, "IFCWALL", "North", V(-2 * per_metre, 0, 0),
                         clv_scale(V(2, 4, 3), per_metre));
            else if (second)
                add_part(&file, 100, "IFCWALL", "North", V(10, 20, 30), V(4, 2, 3));
            if (numbers)
                ADD(&file,
                    "#40=IFCPROJECTEDCRS('EPSG:32760',$,$,$,$,$,$);\n#41=IFCMAPCONVERSION(#3,#40,%s);\n",
                    numbers);
            soups[second] = soup_of(&file);
        }
        *job->messages = '\0';
        clv_line_up(soups, 1, &(clv_context){.options = &job->options, .file = "b.ifc"});
        assert_contains(job->messages, cases[i].said);
        assert_at(soups[1].bounds.min, V(10, 20, 30), 1e-5);
        assert_at(soups[1].bounds.max, V(14, 22, 33), 1e-5);
    }
}

static void older_files_have_their_place_in_properties(void **state) {
    ifc file = one_wall("IFC2X3", SO_MANY(0.3048, "$"));
    ADD(&file, "#40=IFCPROPERTYSINGLEVALUE('Eastings',$,IFCLENGTHMEASURE(1000000.),$);\n"
               "#41=IFCPROPERTYSINGLEVALUE('XAxisOrdinate',$,IFCREAL(-1.),$);\n"
               "#42=IFCPROPERTYSET('0000000000000000000042',#6,'EPset_MapConversion',$,(#40,#41));\n");
    const clv_georeference place = soup_of(&file).georeference;
    assert_at(place.origin, V(304800, 0, 0), 1e-6);
    assert_at(place.x_axis, V(0, -1, 0), 1e-12);
}

/* ---- with it ---- */

static void holes_are_cut_and_what_fails_is_named(void **state) {
    ifc file = ifc_new("IFC4", METRES);
    add_part(&file, 100, "IFCWALL", "North", V(0, 0, 0), V(4, 1, 3));
    add_loose_box(&file, 200, "IFCOPENINGELEMENT", "Gap", "$,$", V(1, -1, 1), V(1, 3, 1));
    relate(&file, "IFCRELVOIDSELEMENT", "#%u,#%u", 100, 200);
    add_part(&file, 300, "IFCCOLUMN", "Tube", V(9, 0, 0), V(1, 1, 2));
    replace(&file, "IFCRECTANGLEPROFILEDEF(.AREA.,$,#302,1.000000,1.000000",
            "IFCRECTANGLEHOLLOWPROFILEDEF(.AREA.,$,#302,1.,1.,0.25,$,$");
    add_part(&file, 400, "IFCSLAB", "Flat", V(0, 5, 0), V(1, 1, 0));
    add_part(&file, 500, "IFCBEAM", "Half", V(0, 7, 0), V(1, 1, 1));
    replace(&file, "(#504)", "(#504,#999)");
    add_loose_box(&file, 600, "IFCBUILDINGELEMENTPROXY", "Asked", "$,.PROVISIONFORVOID.", V(0, 0, 0),
                  V(1, 1, 1));
    add_loose_box(&file, 700, "IFCBOILER", "Loose", "$,$", V(0, 9, 0), V(1, 1, 1));
    ADD(&file, "#40=IFCSHAPEREPRESENTATION(#3,'Clearance','SweptSolid',(#104));\n");
    ADD(&file, "#41=IFCCARTESIANPOINT((5.,6.,7.));\n#42=IFCAXIS2PLACEMENT3D(#41,$,$);\n");
    replace(&file, "1.E-05,#2", "1.E-05,#42");
    replace(&file, "(#705)", "( #40 /* '); */, #705)");
    const clv_soup soup = soup_of(&file);
    assert_int_equal(soup.elements.count, 4);
    assert_at(soup.bounds.min, V(0, 0, 0), 1e-9);
    assert_at(soup.georeference.origin, V(5, 6, 7), 0);
    assert_near(volume_of(&soup, "North"), 11, 1e-9);
    assert_near(volume_of(&soup, "Tube"), 1.5, 1e-9);
    assert_near(volume_of(&soup, "Loose"), 1, 1e-9);
    assert_string_equal(element_named(&soup, "Loose")->groups.storey, "");
    assert_contains(job->messages, "a.ifc:63: warning: IfcSlab 'Flat' (0000000000000000000400) is left out: "
                                   "Non-positive extrusion height");
    assert_contains(job->messages, "IfcBeam 'Half' (0000000000000000000500) may be wrong: it needs #999");
    assert_null(strstr(job->messages, "North"));
    assert_null(strstr(job->messages, "without IfcConvert"));
}

/* One is drawn at its place on the map, and the other is put there by a map conversion. */
static void far_off_models_meet_exactly(void **state) {
    ifc wall = ifc_new("IFC4X3", METRES), duct = ifc_new("IFC4", MILLIMETRES);
    add_part(&wall, 100, "IFCWALL", "North", V(729013.3488, 9063992.6847, 1), V(4, 0.25, 3));
    add_part(&duct, 100, "IFCDUCTSEGMENT", "Supply", V(1000, 931.7, 0), V(200, 1000, 200));
    add_part(&duct, 200, "IFCDUCTSEGMENT", "Flush", V(2000, 934.7, 0), V(200, 1000, 200));
    ADD(&duct, "#39=IFCPROJECTLIBRARY('0000000000000000000039',#6,'Types',$,$,$,$,$,$);\n");
    ADD(&duct, "#40=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);\n#41=IFCPROJECTEDCRS('EPSG:32760',$,$,$,$,$,#40);\n"
               "#42=IFCMAPCONVERSION(#3,#41,729013.,9063992.,2.,$,$,$);\n");
    clv_clash_options options = clv_clash_defaults();
    options.reading = job->options;
    clv_clash_report *report =
        clv_find_clashes(save(&wall, "wall.ifc"), save(&duct, "duct.ifc"), &options, &job->error);
    if (!report) fail_msg("%s", job->error.message);
    assert_int_equal(report->clash_count, 1);
    assert_string_equal(report->clashes[0].b->name, "Supply");
    assert_near(report->clashes[0].distance, 0.003, 1e-5);
    assert_near(report->clashes[0].point[1], 9063992.9332, 0.002);
    clv_clash_report_free(report);
}

static void its_failure_is_an_error(void **state) {
    const ifc file = one_wall("IFC9", METRES);
    assert_refused(whole_text(&file), "failed, with exit status 1: No schema named IFC9");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start_job, end_job)
#define BOTH_WAYS                                                                                            \
    TEST(lengths_become_metres), TEST(a_level_knows_its_elements_and_has_no_others),                         \
        TEST(a_file_in_utf16_reads)

int main(int count, char **arguments) {
    const struct CMUnitTest without[] = {BOTH_WAYS, TEST(its_lack_is_said), TEST(bad_files_are_refused),
                                         TEST(map_conversions_line_models_up),
                                         TEST(older_files_have_their_place_in_properties)};
    const struct CMUnitTest with[] = {BOTH_WAYS, TEST(holes_are_cut_and_what_fails_is_named),
                                      TEST(far_off_models_meet_exactly), TEST(its_failure_is_an_error)};
    if (count < 2) return cmocka_run_group_tests(without, NULL, NULL);
    converter = arguments[1] + strlen("--converter=");
    return *converter ? cmocka_run_group_tests(with, NULL, NULL) : SKIPPED;
}
