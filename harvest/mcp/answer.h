/* What came of asking one server, or a service about one server, for its tools. */
#ifndef TC_ANSWER_H
#define TC_ANSWER_H

#include "base/hash.h"
#include "base/secrets/redact.h"
#include "harvest/sources/run.h"

/* Parsed, an object takes a hundred times the two bytes of "{}", so bytes alone bound nothing. */
enum { TC_ANSWER_MAX_CONTAINERS = 500000 };

/* Start it as {0}. */
typedef struct {
    tc_outcome outcome;
    tc_buf reason;
    json_t *tools;        /* an array, when the outcome is ok */
    json_t *instructions; /* a string, or NULL */
    json_t *facts;        /* NULL, or an object for the provenance: protocol version and so on */
    char reply_sha256[TC_SHA256_HEX_SIZE]; /* empty if no list came */
    bool silent; /* it failed with no word from the server, as it would if we were offline */
    bool failed; /* memory ran out; tc_answer_record reports it */
} tc_answer;

void tc_answer_fail(tc_answer *answer, tc_outcome outcome, const char *format, ...) TC_PRINTF(3, 4);

/* Takes over the value. */
void tc_answer_note(tc_answer *answer, const char *fact, json_t *value);

/* Takes over an array of tools. Entries that are not objects are dropped and counted. */
void tc_answer_succeed(tc_answer *answer, json_t *tools);

static inline bool tc_outcome_is_answer(tc_outcome outcome)
{
    return outcome == TC_OUTCOME_OK || outcome == TC_OUTCOME_NO_TOOLS;
}

/* The objects and arrays that a JSON text opens, counted without parsing it. */
size_t tc_count_containers(tc_str text);

/* Whom a listing is about. All but `name` may be NULL. */
typedef struct {
    const char *name, *url;
    const json_t *provenance;  /* the listing's facts are added to it */
    const tc_secrets *secrets; /* taken out of whatever the server said */
} tc_answer_subject;

tc_status tc_answer_record(tc_run *run, const tc_answer *answer, const tc_answer_subject *subject,
                           tc_error *err);

/* Reads back the outcome, tools and instructions that the run has stored under a name. */
tc_status tc_answer_recall(tc_answer *out, tc_run *run, const char *name, tc_error *err);

void tc_answer_free(tc_answer *answer);

#endif
