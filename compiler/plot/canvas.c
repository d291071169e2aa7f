#include "plot/canvas.h"

#include "base/files.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MAX_PIXELS = 1 << 25 };

void clv_draw_polygon(clv_canvas *canvas, const clv_pixel *corners, uint32_t count, uint32_t colour) {
    CLV_PUSH(canvas->arena, canvas->items, (clv_canvas_item){colour, {canvas->corners.count, count}, NULL});
    for (uint32_t i = 0; i < count; i++) CLV_PUSH(canvas->arena, canvas->corners, corners[i]);
}

void clv_draw_box(clv_canvas *canvas, clv_pixel corner, double width, double height, uint32_t colour) {
    const clv_pixel far = {corner.x + width, corner.y + height};
    clv_draw_polygon(canvas, (clv_pixel[]){corner, {far.x, corner.y}, far, {corner.x, far.y}}, 4, colour);
}

void clv_draw_line(clv_canvas *canvas, clv_pixel from, clv_pixel to, double width, uint32_t colour) {
    const double across = to.x - from.x, down = to.y - from.y, length = sqrt(across * across + down * down);
    if (!(length > 0)) return;
    const double x = (from.y - to.y) * width / (2 * length), y = (to.x - from.x) * width / (2 * length);
    clv_draw_polygon(
        canvas,
        (clv_pixel[]){
            {from.x + x, from.y + y}, {to.x + x, to.y + y}, {to.x - x, to.y - y}, {from.x - x, from.y - y}},
        4, colour);
}

double clv_draw_text(clv_canvas *canvas, clv_pixel at, const char *text) {
    char *copy = text ? clv_text_copy(canvas->arena, text, strlen(text)) : NULL;
    if (!copy) return at.x;
    for (char *letter = copy; *letter; letter++)
        if (*letter < ' ' || *letter > '~') *letter = '?';
    CLV_PUSH(canvas->arena, canvas->items, (clv_canvas_item){CLV_INK, {canvas->corners.count, 1}, copy});
    CLV_PUSH(canvas->arena, canvas->corners, at);
    return at.x + CLV_LETTER_WIDTH * (double)strlen(copy);
}

uint32_t clv_blend(uint32_t a, uint32_t b, double part) {
    uint32_t colour = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        colour |= (uint32_t)lround((a >> shift & 255) * (1 - part) + (b >> shift & 255) * part) << shift;
    return colour;
}

static void print_text(clv_arena *arena, clv_bytes *svg, clv_pixel at, const char *text) {
    clv_text_append(arena, svg, "<text x=\"%.1f\" y=\"%.1f\">", at.x, at.y + 4);
    for (; *text; text++) clv_text_append(arena, svg, strchr("<>&", *text) ? "&#%d;" : "%c", *text);
    clv_text_append(arena, svg, "</text>\n");
}

static clv_bytes print_svg(const clv_canvas *canvas) {
    clv_arena *arena = canvas->arena;
    clv_bytes svg = {0};
    clv_text_append(
        arena, &svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u %u\" "
        "font-family=\"sans-serif\" font-size=\"12\" fill=\"#%06x\">\n<rect width=\"100%%\" height=\"100%%\" "
        "fill=\"#%06x\"/>\n",
        canvas->width, canvas->height, canvas->width, canvas->height, (uint32_t)CLV_INK, (uint32_t)CLV_PAPER);
    CLV_EACH (const clv_canvas_item, item, canvas->items) {
        const clv_pixel *corners = canvas->corners.at + item->corners.first;
        if (item->text) {
            print_text(arena, &svg, corners[0], item->text);
            continue;
        }
        clv_text_append(arena, &svg, "<path fill=\"#%06x\" d=\"M", item->colour);
        for (uint32_t i = 0; i < item->corners.count; i++)
            clv_text_append(arena, &svg, " %.2f %.2f", corners[i].x, corners[i].y);
        clv_text_append(arena, &svg, "z\"/>\n");
    }
    clv_text_append(arena, &svg, "</svg>\n");
    return svg;
}

bool clv_canvas_save(const clv_canvas *canvas, const char *path, clv_error *error) {
    const bool is_svg = clv_name_ends(path, ".svg");
    if (!is_svg && !clv_name_ends(path, ".png"))
        return CLV_BAD_INPUT(error, path, 0, "a picture's name must end in .svg or .png");
    if (!is_svg && (uint64_t)canvas->width * canvas->height > MAX_PIXELS)
        return CLV_BAD_INPUT(error, path, 0,
                             "the picture is %u by %u pixels, and a .png may have %d; save it as .svg",
                             canvas->width, canvas->height, MAX_PIXELS);
    if (canvas->arena->exhausted) return CLV_OUT_OF_MEMORY(error, path);
    return clv_save_bytes(canvas->arena, is_svg ? print_svg(canvas) : clv_canvas_png(canvas), path, error);
}
