/* How the names of money tools spread over servers, and how many more names there may be. */
#ifndef TC_MONEY_SPREAD_H
#define TC_MONEY_SPREAD_H

#include "analyze/stats/rate.h"
#include "base/map.h"
#include "scanner/money/lexicon.h"

typedef struct {
    tc_str name;        /* exactly as served */
    tc_money_kind kind; /* on the first server that has it */
    size_t servers;
    size_t lists;   /* the same with clones counted once */
    size_t covered; /* the server-tool pairs that this name and those before it make up */
    size_t first_server, last_server; /* places in `servers` */
} tc_vocab_name;

/* A server that has a money tool. */
typedef struct {
    const char *name;
    bool clone;        /* an earlier one has the same tool list */
    size_t first_pair; /* its pairs run up to the next server's first */
} tc_vocab_server;

/* An estimate of how many names there are in all. The truth is more likely above than below. */
typedef struct {
    double names;
    tc_interval interval;
    const char *refused; /* a static string; NULL when there is a figure */
} tc_richness;

/* The shares of pairs that `needed` is given for, in percent. */
enum { TC_COVER_50, TC_COVER_80, TC_COVER_95, TC_COVER_COUNT };
extern const unsigned tc_cover_percents[TC_COVER_COUNT];

/* Start it as {0}, add servers and their names, and finish it. */
typedef struct {
    tc_vocab_name *names; /* once finished, commonest first: `covered` is then the coverage curve */
    size_t name_count, name_cap;
    tc_vocab_server *servers;
    size_t server_count, server_cap;
    size_t *pairs; /* for each server-tool pair, the name's place in `index.entries` */
    size_t pair_count, pair_cap;
    tc_map index; /* from a name to its place in `names` */
    tc_arena arena;

    /* Set by tc_spread_finish. */
    size_t needed[TC_COVER_COUNT]; /* the fewest names that cover that share of the pairs */
    tc_rate on_one_server;         /* of the names */
    tc_rate on_one_list;           /* the same with clones counted once */
    tc_rate unseen;                /* Good-Turing: that the next money tool has a new name */
    tc_richness total;             /* Chao2 */
} tc_spread;

tc_status tc_spread_add_server(tc_spread *spread, const char *name, bool clone, tc_error *err);

/* Adds a name to the last server. One that it has already counts once. */
tc_status tc_spread_add_name(tc_spread *spread, tc_str name, tc_money_kind kind, tc_error *err);

/* `lists` counts every distinct tool list that was looked at, with a money tool or not. */
tc_status tc_spread_finish(tc_spread *spread, size_t lists, tc_error *err);
void tc_spread_free(tc_spread *spread);

/* The end of a server's pairs, and the name of a pair. */
size_t tc_spread_pairs_end(const tc_spread *spread, size_t server);
const tc_vocab_name *tc_spread_pair_name(const tc_spread *spread, size_t pair);

/* From the names seen, those in exactly one and exactly two lists, and the number of lists. */
tc_richness tc_chao2(size_t seen, size_t in_one, size_t in_two, size_t lists);

#endif
