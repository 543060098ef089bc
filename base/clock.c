#include "base/clock.h"

#include <ctype.h>
#include <time.h>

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

/* Takes one character off the front of *rest if it is among `choices`. */
static bool take(tc_str *rest, const char *choices)
{
    if (rest->len == 0 || rest->ptr[0] == '\0' || !strchr(choices, rest->ptr[0]))
        return false;
    *rest = tc_str_slice(*rest, 1, rest->len);
    return true;
}

static bool take_number(tc_str *rest, size_t digits, int most, int *out)
{
    int value = 0;

    for (size_t i = 0; i < digits; i++) {
        if (i >= rest->len || !isdigit((unsigned char)rest->ptr[i]))
            return false;
        value = value * 10 + (rest->ptr[i] - '0');
    }
    *rest = tc_str_slice(*rest, digits, rest->len);
    *out = value;
    return value <= most;
}

static bool take_date(tc_str *rest, int64_t *seconds)
{
    struct tm parts = {0};
    int year, month, day;

    if (!take_number(rest, 4, 9999, &year) || !take(rest, "-/") ||
        !take_number(rest, 2, 12, &month) || !take(rest, "-/") || !take_number(rest, 2, 31, &day))
        return false;
    parts.tm_year = year - 1900;
    parts.tm_mon = month - 1;
    parts.tm_mday = day;
    *seconds = timegm(&parts);
    /* timegm turns 30 February into a day of March. */
    return parts.tm_mon == month - 1 && parts.tm_mday == day;
}

static bool take_time_of_day(tc_str *rest, int64_t *seconds)
{
    int hour, minute, second = 0;

    if (!take_number(rest, 2, 23, &hour) || !take(rest, ":") || !take_number(rest, 2, 59, &minute))
        return false;
    if (take(rest, ":") && !take_number(rest, 2, 60, &second))
        return false;
    if (take(rest, ".,"))
        while (take(rest, "0123456789"))
            continue;
    *seconds += hour * 3600 + minute * 60 + second;
    return true;
}

static bool apply_offset(tc_str rest, int64_t *seconds)
{
    int hours, minutes = 0, sign = tc_str_starts(rest, "-") ? -1 : 1;

    if (rest.len == 0 || tc_str_is(rest, "Z") || tc_str_is(rest, "z") || tc_str_is(rest, "UTC"))
        return true;
    if (!take(&rest, "+-") || !take_number(&rest, 2, 23, &hours))
        return false;
    take(&rest, ":");
    if (rest.len && !take_number(&rest, 2, 59, &minutes))
        return false;
    *seconds -= (int64_t)sign * (hours * 3600 + minutes * 60);
    return rest.len == 0;
}

bool tc_time_parse(int64_t *epoch_seconds, tc_str text)
{
    tc_str rest = tc_str_trim(text);
    int64_t seconds;

    if (!take_date(&rest, &seconds))
        return false;
    if (take(&rest, "Tt ") && !take_time_of_day(&rest, &seconds))
        return false;
    if (!apply_offset(tc_str_trim(rest), &seconds) || seconds < FIRST_SECOND ||
        seconds > LAST_SECOND)
        return false;
    *epoch_seconds = seconds;
    return true;
}
