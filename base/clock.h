/* Times. The store keeps them as "2026-01-04T12:12:48Z", which sorts as text. */
#ifndef TC_CLOCK_H
#define TC_CLOCK_H

#include <stdint.h>

#include "base/str.h"

enum { TC_TIME_SIZE = sizeof "2026-01-04T12:12:48Z" };

/* Milliseconds on a clock that never goes back. */
int64_t tc_clock_ms(void);

void tc_time_format(char out[TC_TIME_SIZE], int64_t epoch_seconds);
void tc_time_now(char out[TC_TIME_SIZE]);

/* Reads an ISO 8601 date, with or without time, fraction and offset. No offset means UTC. */
bool tc_time_parse(int64_t *epoch_seconds, tc_str text);

#endif
