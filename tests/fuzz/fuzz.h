/* What the fuzz targets share. Each fuzz_NAME.c is one libFuzzer program; `run` runs them. */
#ifndef TC_FUZZ_H
#define TC_FUZZ_H

#include <stdint.h>

#include "base/json/json.h"
#include "scanner/match/scan.h"

/* Each target defines this. The input has no terminator, so that reading past it is caught. */
void fuzz_one(tc_str input);

/* Stops the run, as a crash does, when an invariant is broken. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Whether a call succeeded. Bad input may only be refused, and with a message. */
bool fuzz_accepted(tc_status status, const tc_error *err);

/* Shows both texts, and stops the run, unless they are equal. */
void fuzz_require_same(tc_str a, tc_str b);

/* A path at which the bytes can be read until the next call. */
const char *fuzz_file(tc_str content);

/* Appends the input as the reader would give it: valid UTF-8. */
tc_str fuzz_text(tc_buf *out, tc_str input);

/* Requires sound findings, and the same from both scanners unless one met a limit. */
void fuzz_compare_scans(tc_scanner *plain, tc_scanner *filtered, const json_t *tools);

#endif
