/* What came of asking one server, or a service about one server, for what it offers. */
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
    tc_listing listed;
    json_t *facts;     /* NULL, or an object for the provenance: protocol version and so on */
    tc_secrets issued; /* the session ids and cookies that the server gave us */
    char reply_sha256[TC_SHA256_HEX_SIZE]; /* empty if no list came */
    bool silent; /* it failed with no word from the server, as it would if we were offline */
    bool failed; /* memory ran out; tc_answer_record reports it */
} tc_answer;

void tc_answer_fail(tc_answer *answer, tc_outcome outcome, const char *format, ...) TC_PRINTF(3, 4);

/* Takes over the value. */
void tc_answer_note(tc_answer *answer, const char *fact, json_t *value);

/* Sets the outcome from what is listed. Tools that are not objects are dropped and counted. */
void tc_answer_succeed(tc_answer *answer);

/* The objects and arrays that a JSON text opens, counted without parsing it. */
size_t tc_count_containers(tc_str text);

/* Whom an answer is about. All but `name` may be NULL. */
typedef struct {
    const char *name, *url;
    const json_t *provenance;  /* the answer's facts are added to it */
    const tc_secrets *secrets; /* taken out of what the server said: see harvest/mcp/echoes.h */
    tc_secrets *verbatim;      /* as in tc_server_spec */
} tc_answer_subject;

tc_status tc_answer_record(tc_run *run, const tc_answer *answer, const tc_answer_subject *subject,
                           tc_error *err);

/* Reads back the outcome and the listing that the run has stored under a name. */
tc_status tc_answer_recall(tc_answer *out, tc_run *run, const char *name, tc_error *err);

void tc_answer_free(tc_answer *answer);

#endif
