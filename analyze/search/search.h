/* Where and when a text was served, over every stored version. */
#ifndef TC_SEARCH_H
#define TC_SEARCH_H

#include "analyze/search/needle.h"
#include "base/clock.h"
#include "store/subject.h"

/* One observation that held the text. */
typedef struct {
    const tc_snapshot *snapshot;
    const char *fetched_at, *url; /* `url` may be NULL */
} tc_sighting;

/* One tool of one server in one series. */
typedef struct {
    const char *server;
    const tc_needle_match *match; /* in the last version that held the text */
    tc_sighting first, last;
    size_t snapshots;           /* that held it */
    const tc_snapshot *gone_in; /* the first to read the server after `last`, or NULL */
    size_t next_of_server;      /* private */
} tc_served;

/* What was searched in one snapshot. A server that was not read says nothing either way. */
typedef struct {
    const tc_snapshot *snapshot;
    size_t read, unread, definitions;
    char from[TC_TIME_SIZE], to[TC_TIME_SIZE]; /* of those read; empty with none */
} tc_searched;

/* Start it as {0}, and free it after a failure too. */
typedef struct {
    tc_served *items; /* the earliest first */
    size_t count, cap;
    tc_searched *searched; /* one a snapshot */
    size_t searched_count;
    size_t undecided; /* texts on which the pattern hit a limit */
    tc_arena arena;
} tc_search;

typedef struct {
    tc_store *store;
    const tc_snapshots *snapshots; /* by series and age, as tc_snapshots_all gives them */
    const char *server;            /* only this one; NULL: all */
    tc_needle *needle;
    void (*progress)(const tc_snapshot *snapshot, size_t subjects, void *context); /* or NULL */
    void *progress_context;
} tc_search_options;

tc_status tc_search_run(tc_search *out, const tc_search_options *options, tc_error *err);
void tc_search_free(tc_search *search);

#endif
