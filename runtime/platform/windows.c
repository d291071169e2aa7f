/* platform/os.h for Windows: what the runtime needs besides files. */
#include "platform/os.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

uint32_t clv_os_process_id(void) {
    return GetCurrentProcessId();
}

/* The length of what the format's first `end` characters give. */
static size_t length_up_to(char *format, size_t end, va_list arguments) {
    const char kept = format[end];
    format[end] = '\0';
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    format[end] = kept;
    return (size_t)length;
}

/* Puts a point in place of the locale's mark, in the numbers alone. */
static bool restore_points(char *text, size_t size, const char *format, va_list arguments, char mark) {
    char *own = _strdup(format);
    if (!own) return false;
    for (size_t at = strcspn(own, "%"); own[at];) {
        const size_t letter = at + 1 + strspn(own + at + 1, "-+ #0123456789.*hljztL");
        if (strchr("aAeEfFgG", own[letter])) {
            const size_t end = length_up_to(own, letter + 1, arguments);
            for (size_t i = length_up_to(own, at, arguments); i < end && i < size; i++)
                if (text[i] == mark) text[i] = '.';
        }
        at = letter + 1 + strcspn(own + letter + 1, "%");
    }
    free(own);
    return true;
}

/* msvcrt has no locale for one thread, and its printf that takes one rounds and spells numbers its own way.
 */
int clv_format_in_c_locale(char *text, size_t size, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(text, size, format, copy);
    va_end(copy);
    const char mark = *localeconv()->decimal_point;
    return mark == '.' || !size || restore_points(text, size, format, arguments, mark) ? length : -1;
}

double clv_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

uint64_t clv_os_calendar_seconds(void) {
    return (uint64_t)time(NULL);
}

/* Sleep lasts until the next tick, up to 16 ms away. Windows has had finer timers since 2018. */
void clv_pause(uint32_t microseconds) {
    enum { HIGH_RESOLUTION = 2 };
    if (!microseconds) {
        SwitchToThread();
        return;
    }
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (timer &&
        SetWaitableTimer(timer, &(LARGE_INTEGER){.QuadPart = -10LL * microseconds}, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep(microseconds / 1000);
    if (timer) CloseHandle(timer);
}
