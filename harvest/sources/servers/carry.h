/* A harvest of one server leaves the other servers of its source as they were last seen. */
#ifndef TC_CARRY_H
#define TC_CARRY_H

#include "harvest/sources/run.h"

/* Copies, with their dates, those of the source's last harvest that the run's snapshot lacks. */
tc_status tc_carry_over(tc_run *run, const char *source, tc_error *err);

#endif
