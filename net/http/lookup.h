/* Resolving a name in the background, to see where a proxy would be asked to connect. */
#ifndef TC_LOOKUP_H
#define TC_LOOKUP_H

typedef struct tc_lookup tc_lookup;

typedef enum {
    TC_LOOKUP_PENDING,
    TC_LOOKUP_PRIVATE,     /* at least one of its addresses is not public */
    TC_LOOKUP_NO_OBJECTION /* all are public, or the name does not resolve here */
} tc_lookup_state;

/* NULL when memory or threads run out. */
tc_lookup *tc_lookup_start(const char *host);
tc_lookup_state tc_lookup_poll(const tc_lookup *lookup);

/* Never waits for the resolver. Accepts NULL. */
void tc_lookup_free(tc_lookup *lookup);

#endif
