/* Patterns in which * matches any text and ? one byte. The case of ASCII letters does not count. */
#ifndef CLV_SUPPORT_GLOB_H
#define CLV_SUPPORT_GLOB_H

#include <stdbool.h>
#include <stddef.h>

bool clv_glob_matches(const char *pattern, size_t pattern_length, const char *text, size_t length);

#endif
