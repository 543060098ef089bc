/* A file's result as JSON, which a harvest can keep in a note, and its way into a snapshot. */
#ifndef TC_EXTRACT_RESULT_H
#define TC_EXTRACT_RESULT_H

#include "harvest/extract/extract.h"
#include "store/observation.h"

/* NULL when memory runs out. */
json_t *tc_result_of(const tc_source_file *file);
json_t *tc_result_failed(tc_outcome outcome, const char *reason);

/* Whether the file was understood, and has nothing for a model. */
bool tc_result_is_empty(const json_t *result);

/* A coverage object with every count at 0, or NULL. */
json_t *tc_coverage_new(void);
bool tc_coverage_add(json_t *coverage, const char *key, size_t count);

/* Counts a result. Of a file that is set aside, only the file is counted. */
bool tc_coverage_count(json_t *coverage, const json_t *result, const char *path);

/* An observation and what it points to. */
typedef struct {
    tc_observation observation;
    tc_buf name;
    tc_fields *unknown;
    json_t *provenance; /* the caller may add to it */
} tc_file_observation;

/* Borrows its arguments. Free `out` whatever this returns. */
tc_status tc_file_observation_of(tc_file_observation *out, const json_t *result,
                                 const char *repository, const char *path, tc_error *err);
void tc_file_observation_free(tc_file_observation *file);

#endif
