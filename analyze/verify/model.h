/* Asking a model, so that no request is paid for twice and any run can be played again. */
#ifndef TC_VERIFY_MODEL_H
#define TC_VERIFY_MODEL_H

#include "net/chat.h"
#include "store/store.h"

/* Trials are numbered below this. A test that is run afresh adds a multiple of it. */
enum { TC_TRIALS_A_ROUND = 1000 };

/* What the models of one run share. Start it as {.store, .cap}. */
typedef struct {
    tc_store *store;
    size_t cap, sent, reused;
    bool replay;      /* send nothing, and take any endpoint's replies if the one named gave none */
    json_t *recorded; /* NULL, or a recording's replies, which then stand in for the store's */
    tc_buf *recording; /* NULL, or takes each exchange as a line */
    tc_map exported;
    void (*progress)(void *context); /* NULL, or called before each request is sent */
    void *context;
} tc_exchanges;

tc_status tc_exchanges_load(tc_exchanges *exchanges, const char *recording, tc_error *err);

/*
 * A run may reuse a stored hypothesis with no request for it, so a recording holds each that a
 * model wrote. Once loaded, it is the member `about` of `recorded`.
 */
void tc_exchanges_record_hypothesis(tc_exchanges *exchanges, const char *about, json_t *hypothesis);

void tc_exchanges_free(tc_exchanges *exchanges);

/* Start it as {exchanges, name}. It only replays until it is connected. */
typedef struct {
    tc_exchanges *exchanges;
    const char *name;
    tc_chat chat;
    tc_buf endpoint; /* without its credentials */
    bool answered;   /* from the store */
} tc_model;

tc_status tc_model_connect(tc_model *model, const char *endpoint, const char *key,
                           const tc_http_options *options, tc_error *err);
void tc_model_close(tc_model *model);

typedef struct {
    const json_t *messages;
    const json_t *tools; /* NULL or empty for none */
    double temperature;
    size_t trial; /* keeps apart the replies to requests that are alike */
} tc_question;

/* As tc_chat_ask. Reaching the cap, and a reply that was never recorded, are failed requests. */
tc_status tc_model_ask(json_t **out, tc_error *why, tc_model *model, tc_question question,
                       tc_error *err);

#endif
