#include "base/error.h"

#include "base/text.h"
#include "platform/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void clv_set_error(clv_error *error, clv_error_code code, const char *file, uint32_t line, const char *format,
                   ...) {
    if (!error) return;
    error->code = code;
    char place[16] = "";
    if (file && line) snprintf(place, sizeof place, ":%" PRIu32, line);
    snprintf(error->message, sizeof error->message, "%.512s%s%serror: ", file ? file : "", place,
             file ? ": " : "");
    const size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    clv_format_in_c_locale(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    clv_hide_control_characters(error->message);
}
