/* Credentials that a server has put into its own definitions, such as a parameter's default. */
#ifndef TC_EMBEDDED_H
#define TC_EMBEDDED_H

#include "base/secrets/redact.h"
#include "scanner/definition/tool.h"

typedef struct {
    const tc_tool *tool; /* one of the server's tools or others; NULL for its instructions */
    size_t segment;
    tc_str text;
    size_t start, end;
    bool
        in_use; /* a key of a well-known format that a client would send: a default or a constant */
} tc_embedded;

typedef struct {
    tc_embedded *items; /* at most one a text */
    size_t count, cap;
    tc_secrets secrets; /* their values, to mask */
} tc_embedded_list;

/* Replaces the content of `out`, which starts as {0} and borrows from the server. */
tc_status tc_embedded_find(tc_embedded_list *out, const tc_server *server, tc_error *err);
void tc_embedded_free(tc_embedded_list *list);

#endif
