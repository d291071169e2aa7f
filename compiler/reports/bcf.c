/* BCF 2.1: a zip with a folder for each item, which holds its topic, its viewpoint and its picture. The order
 * of the XML's elements is that of buildingSMART's schemas. */
#include "base/paths.h"
#include "base/table.h"
#include "reports/markup.h"
#include "reports/zip_writer.h"
#include "source/import/guid.h"

#include <stdio.h>
#include <string.h>

#define XML_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

enum { UUID_SIZE = 37 };

typedef struct {
    clv_markup *out;
    clv_date date;
    CLV_ARRAY(clv_zip_entry) entries;
    uint32_t index; /* of the item that is being written */
    const clv_clash_item *item;
    char topic[UUID_SIZE], viewpoint[UUID_SIZE];
} bcf_writer;

static clv_date date_of(uint64_t seconds) {
    static const uint32_t month_lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    enum { DAY = 24 * 3600, LAST_YEAR = 9999 };
    const uint32_t time = (uint32_t)(seconds % DAY);
    clv_date date = {1970, 1, 1, time / 3600, time / 60 % 60, time % 60};
    for (uint64_t days = seconds / DAY; date.year < LAST_YEAR;
         date.year += date.month / 12, date.month = date.month % 12 + 1) {
        const bool is_leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);
        const uint32_t length = month_lengths[date.month - 1] + (date.month == 2 && is_leap);
        if (days < length) {
            date.day += (uint32_t)days;
            break;
        }
        days -= length;
    }
    return date;
}

/* A UUID of version 8 that ends with the item's id. */
static void make_uuid(const char *id, uint64_t salt, char uuid[UUID_SIZE]) {
    const uint64_t bits = clv_hash_mix(clv_hash_bytes(id, CLV_CLASH_ID_LENGTH), salt);
    snprintf(uuid, UUID_SIZE, "%08x-%04x-8%03x-8%03x-%s", (unsigned)(bits >> 32),
             (unsigned)(bits >> 16 & 0xffff), (unsigned)(bits >> 4 & 0xfff), (unsigned)(bits & 0xf), id);
}

static void add_entry(bcf_writer *write, const char *name, clv_bytes contents) {
    const char *path = write->item ? clv_text_format(write->out->arena, "%s/%s", write->topic, name) : name;
    CLV_PUSH(write->out->arena, write->entries, (clv_zip_entry){path, contents});
}

static void end_file(bcf_writer *write, const char *name) {
    add_entry(write, name, write->out->text);
    write->out->text = (clv_bytes){0};
}

/* ---- the topic ---- */

static void add_header(bcf_writer *write) {
    const clv_clash_report *report = write->out->report;
    CLV_MARKUP(write->out, "<Header>\n");
    for (uint32_t i = 0; i < report->model_count; i++)
        clv_markup_text(write->out, "<File isExternal=\"true\"><Filename>",
                        clv_file_name(report->models[i].path), "</Filename></File>\n");
    CLV_MARKUP(write->out, "</Header>\n");
}

static void add_description(bcf_writer *write) {
    clv_markup *out = write->out;
    CLV_MARKUP(out, "<Description>Item %s", write->item->id);
    for (uint32_t i = 0; i < write->item->clash_count; i++) {
        const clv_clash *clash = write->item->clashes[i];
        CLV_MARKUP(out, "\n%s, %s: ", clash->id, clv_clash_status_name(clash->status));
        clv_markup_text(out, "", clv_element_label(clv_clash_other(out->report, clash)), "");
        CLV_MARKUP(out, ", %s, ", clv_clash_kind_name(clash->kind));
        clv_markup_distance(out, clash->distance);
        CLV_MARKUP(out, ".");
        clv_markup_remarks(out, clash);
    }
    CLV_MARKUP(out, "</Description>\n");
}

static void write_topic(bcf_writer *write) {
    clv_markup *out = write->out;
    const clv_clash_item *item = write->item;
    const clv_date *date = &write->date;
    CLV_MARKUP(out, XML_HEAD "<Markup>\n");
    add_header(write);
    CLV_MARKUP(out, "<Topic Guid=\"%s\" TopicType=\"Clash\" TopicStatus=\"%s\">\n<Title>", write->topic,
               item->status <= CLV_CLASH_OPEN ? "Open" : "Closed");
    clv_markup_title(out, item, "", "");
    CLV_MARKUP(out, "</Title>\n<Index>%u</Index>\n<Labels>%s</Labels>\n", write->index + 1,
               clv_clash_status_name(item->status));
    if (*item->lead->storey) clv_markup_text(out, "<Labels>", item->lead->storey, "</Labels>\n");
    CLV_MARKUP(out,
               "<CreationDate>%04u-%02u-%02uT%02u:%02u:%02uZ</CreationDate>\n<CreationAuthor>Cleave</"
               "CreationAuthor>\n",
               date->year, date->month, date->day, date->hour, date->minute, date->second);
    add_description(write);
    CLV_MARKUP(out,
               "</Topic>\n<Viewpoints Guid=\"%s\">\n<Viewpoint>viewpoint.bcfv</Viewpoint>\n"
               "<Snapshot>snapshot.png</Snapshot>\n</Viewpoints>\n</Markup>\n",
               write->viewpoint);
    end_file(write, "markup.bcf");
}

/* ---- the viewpoint ---- */

static bool is_ifc_guid(const char *guid) {
    char found[CLV_GUID_LENGTH + 1];
    return clv_guid_in_name(guid, found) && strcmp(guid, found) == 0;
}

static void add_component(clv_markup *out, const clv_clash_element *element) {
    if (is_ifc_guid(element->guid))
        CLV_MARKUP(out, "<Component IfcGuid=\"%s\"/>\n", element->guid);
    else
        clv_markup_text(out, "<Component><AuthoringToolId>", *element->guid ? element->guid : element->name,
                        "</AuthoringToolId></Component>\n");
}

static void add_others(bcf_writer *write) {
    for (uint32_t i = 0, count = clv_shown_clashes(write->item); i < count; i++)
        add_component(write->out, clv_clash_other(write->out->report, write->item->clashes[i]));
}

static void add_components(bcf_writer *write) {
    clv_markup *out = write->out;
    CLV_MARKUP(out, "<Components>\n<Selection>\n");
    add_component(out, write->item->lead);
    add_others(write);
    CLV_MARKUP(out,
               "</Selection>\n<Visibility DefaultVisibility=\"true\"/>\n<Coloring>\n<Color Color=\"%06X\">\n",
               CLV_LEAD_COLOUR);
    add_component(out, write->item->lead);
    CLV_MARKUP(out, "</Color>\n<Color Color=\"%06X\">\n", CLV_OTHER_COLOUR);
    add_others(write);
    CLV_MARKUP(out, "</Color>\n</Coloring>\n</Components>\n");
}

static void add_vector(clv_markup *out, const char *tag, clv_vec vector) {
    CLV_MARKUP(out, "<%s><X>%.6f</X><Y>%.6f</Y><Z>%.6f</Z></%s>\n", tag, vector.x, vector.y, vector.z, tag);
}

/* BCF is in metres with Z up, as IFC is. A clipping plane's direction points to what it hides. A viewer cuts
 * the clash's own elements too, so its planes stand further off than the picture's. */
static void write_viewpoint(bcf_writer *write) {
    clv_markup *out = write->out;
    const clv_clash_model *own = out->report->models, metres = {.scale = CLV_METRE, .up = CLV_UP_Z};
    const clv_shot_view *view = &out->shots[write->index].view;
    const clv_vec eye = clv_add(view->eye, clv_vec_of(out->report->origin)),
                  forward = clv_unit(clv_between_models(own, &metres, view->forward));
    CLV_MARKUP(out, XML_HEAD "<VisualizationInfo Guid=\"%s\">\n", write->viewpoint);
    add_components(write);
    CLV_MARKUP(out, "<PerspectiveCamera>\n");
    add_vector(out, "CameraViewPoint", clv_between_models(own, &metres, eye));
    add_vector(out, "CameraDirection", forward);
    add_vector(out, "CameraUpVector", clv_unit(clv_between_models(own, &metres, view->up)));
    CLV_MARKUP(out, "<FieldOfView>%g</FieldOfView>\n</PerspectiveCamera>\n<ClippingPlanes>\n",
               CLV_SHOT_FIELD);
    for (const clv_plane *cut = view->cuts; cut < view->cuts + CLV_COUNT_OF(view->cuts); cut++) {
        const clv_vec place = clv_along(eye, cut->normal, -clv_height(cut, view->eye));
        CLV_MARKUP(out, "<ClippingPlane>\n");
        add_vector(out, "Location",
                   clv_between_models(own, &metres, clv_along(place, cut->normal, view->radius / 2)));
        add_vector(out, "Direction", clv_unit(clv_between_models(own, &metres, cut->normal)));
        CLV_MARKUP(out, "</ClippingPlane>\n");
    }
    CLV_MARKUP(out, "</ClippingPlanes>\n</VisualizationInfo>\n");
    end_file(write, "viewpoint.bcfv");
}

bool clv_write_bcf(clv_markup *out, uint64_t date) {
    bcf_writer write = {out, .date = date_of(date)};
    CLV_MARKUP(out,
               XML_HEAD "<Version VersionId=\"2.1\">\n<DetailedVersion>2.1</DetailedVersion>\n</Version>\n");
    end_file(&write, "bcf.version");
    for (; write.index < out->report->item_count; write.index++) {
        write.item = &out->report->items[write.index];
        make_uuid(write.item->id, 1, write.topic);
        make_uuid(write.item->id, 2, write.viewpoint);
        add_entry(&write, "", (clv_bytes){0});
        write_topic(&write);
        write_viewpoint(&write);
        add_entry(&write, "snapshot.png", out->shots[write.index].png);
    }
    return !out->arena->exhausted &&
           clv_zip(out->arena, write.entries.at, write.entries.count, write.date, &out->text);
}
