#include "support/glob.h"

#include "base/text.h"

/* It backtracks only to the last star. */
bool clv_glob_matches(const char *pattern, size_t pattern_length, const char *text, size_t length) {
    const char *pattern_end = pattern + pattern_length, *end = text + length, *after_star = NULL,
               *resume = NULL;
    while (text < end) {
        if (pattern < pattern_end && *pattern == '*') {
            after_star = ++pattern;
            resume = text;
        } else if (pattern < pattern_end && (*pattern == '?' || clv_lower(*pattern) == clv_lower(*text))) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++resume;
        } else {
            return false;
        }
    }
    while (pattern < pattern_end && *pattern == '*') pattern++;
    return pattern == pattern_end;
}
