#include "source/import/precheck.h"

#include "base/text.h"

#include <string.h>

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + strspn(line, "\r\n\t ");
}

static const char *next_word(const char *word) {
    word += strcspn(word, "\r\n\t ");
    return word + strspn(word, "\t ");
}

bool clv_precheck_ply(clv_span file, const clv_context *context) {
    const char *line = (const char *)file.data;
    double elements = 0, values = 0, count = 0;
    bool is_text = false;
    for (; *line && !clv_name_starts(line, "end_header"); line = next_line(line)) {
        if (clv_name_starts(line, "format")) is_text = clv_name_starts(next_word(line), "ascii");
        if (clv_name_starts(line, "property")) values += count;
        if (!clv_name_starts(line, "element")) continue;
        count = clv_read_number(next_word(next_word(line)), &count) ? fabs(count) : 0;
        elements += count;
    }
    if (!*line) return CLV_REFUSE(context, 0, "the file is cut off or is no PLY: it has no end_header");
    /* As text, each element has a line. In binary, each value has at least a byte. */
    double lines = 0;
    for (line = next_line(line); is_text && *line; line = next_line(line)) lines++;
    const bool has_room = is_text ? elements <= lines : clv_max(elements, values) <= (double)file.size;
    return has_room || CLV_REFUSE(context, 0,
                                  "the file is cut off: it has no room for the %.0f vertices and faces that "
                                  "its header counts",
                                  elements);
}
