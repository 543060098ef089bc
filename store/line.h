/* The corpus file's line, as it is written. harvest/import/ reads it; docs/corpus.md lists its
 * keys. */
#ifndef TC_LINE_H
#define TC_LINE_H

#include "store/subject.h"

/* Whether the format gives the key a meaning. A line's other members are its provenance. */
bool tc_line_defines(tc_str key);

/* As tc_subject_line, with what need be said only once a snapshot: parameters and coverage. */
tc_status tc_subject_first_line(tc_buf *out, tc_store *store, const tc_snapshot *snapshot,
                                const tc_subject *subject, tc_error *err);

#endif
