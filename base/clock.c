#include "base/clock.h"

#include <stdio.h>
#include <time.h>

#define DIGITS "0123456789"

/* The years 1 to 9999, which have four digits. An offset can lead out of them. */
#define FIRST_SECOND INT64_C(-62135596800)
#define LAST_SECOND INT64_C(253402300799)

int64_t tc_clock_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void tc_time_format(char out[TC_TIME_SIZE], int64_t epoch_seconds)
{
    time_t time = (time_t)epoch_seconds;
    struct tm parts;

    if (!gmtime_r(&time, &parts) || !strftime(out, TC_TIME_SIZE, "%04Y-%m-%dT%H:%M:%SZ", &parts))
        out[0] = '\0';
}

void tc_time_now(char out[TC_TIME_SIZE])
{
    tc_time_format(out, time(NULL));
}

/* Moves past the text that fits the format, if it does. */
static bool take(const char **rest, const char *format, struct tm *parts)
{
    const char *after = strptime(*rest, format, parts);

    *rest = after ? after : *rest;
    return after != NULL;
}

bool tc_time_parse(int64_t *epoch_seconds, tc_str text)
{
    char copy[64];
    const char *rest = copy;
    struct tm date = {0}, clock = {0};
    int64_t seconds;
    int day;

    text = tc_str_trim(text);
    /* strptime would take "01/02/26" for the year 1. */
    if (snprintf(copy, sizeof copy, "%.*s", TC_STR_ARG(text)) != (int)text.len ||
        text.len >= sizeof copy || strspn(copy, DIGITS) != 4 ||
        !(take(&rest, "%Y-%m-%d", &date) || take(&rest, "%Y/%m/%d", &date)))
        return false;
    if (take(&rest, "T%R", &clock) || take(&rest, "t%R", &clock) || take(&rest, " %R", &clock))
        take(&rest, ":%S", &clock);
    if (*rest == '.' || *rest == ',')
        rest += 1 + strspn(rest + 1, DIGITS);
    if (!take(&rest, " %z", &clock) && !take(&rest, " UTC", &clock))
        take(&rest, "z", &clock);
    day = date.tm_mday;
    seconds =
        timegm(&date) + clock.tm_hour * 3600L + clock.tm_min * 60L + clock.tm_sec - clock.tm_gmtoff;
    /* timegm turns 30 February into a day of March. */
    if (*rest || date.tm_mday != day || seconds < FIRST_SECOND || seconds > LAST_SECOND)
        return false;
    *epoch_seconds = seconds;
    return true;
}
