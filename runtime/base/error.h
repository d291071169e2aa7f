/* Filling in a clv_error. */
#ifndef CLV_BASE_ERROR_H
#define CLV_BASE_ERROR_H

#include "platform/builtins.h"

#include <cleave/types.h>

/* `file` may be NULL, and `line` 0. */
void clv_set_error(clv_error *error, clv_error_code code, const char *file, uint32_t line, const char *format,
                   ...) CLV_PRINTF(5);

/* These are false, so that a function can fail in one statement. */
#define CLV_FAIL(...) (clv_set_error(__VA_ARGS__), false)
#define CLV_BAD_INPUT(error, ...) CLV_FAIL(error, CLV_ERROR_INPUT, __VA_ARGS__)
#define CLV_OUT_OF_MEMORY(error, file) CLV_FAIL(error, CLV_ERROR_MEMORY, file, 0, "out of memory")

#endif
