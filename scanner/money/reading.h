/*
 * What a name or a description says that its tool does: a little grammar over the lexicon's terms.
 *
 *   "Get a quote and execute the swap"   lead: Get (reads)   act: execute ... swap
 *   "Create a payment reminder"          lead: Create        no act: the object is the reminder
 *
 * An act only lists the actions that its words could mean. The words around it choose among them.
 */
#ifndef TC_MONEY_READING_H
#define TC_MONEY_READING_H

#include "scanner/money/tokens.h"

enum { TC_MAX_ACTS = 8 };

typedef struct {
    const tc_token *verb, *object; /* a bare verb has no object */
    tc_action_set actions;
    bool leads;  /* it is the first thing that the text says */
    bool loose;  /* another noun follows, which may be the real subject: "create_order_tag" */
    bool saying; /* it is the saying that starts at `verb` */
} tc_act;

typedef struct {
    tc_act acts[TC_MAX_ACTS];
    size_t act_count;
    const tc_token *passive; /* the word that shows it to read or manage first of all, or NULL */
} tc_reading;

void tc_reading_of_name(tc_reading *out, const tc_token *tokens, size_t count);
void tc_reading_of_description(tc_reading *out, const tc_token *tokens, size_t count);

/* The text from the first of the act's words to the last. */
tc_str tc_act_text(const tc_act *act);

#endif
