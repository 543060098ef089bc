/*
 * The MCP conversation that lists what a server offers, apart from any transport:
 *
 *   initialize --> notifications/initialized --> tools/list, then each other list that it declares
 *        '--refused by a modern server--> server/discover ---^
 *
 * `initialize` comes first because a method that it does not know can take an older server down.
 * No other methods than these can be sent. A transport loops until TC_STEP_DONE: it pauses, sends
 * what tc_dialog_compose gives, passes all that comes to tc_dialog_hear, and calls
 * tc_dialog_advance once tc_dialog_ready says so.
 */
#ifndef TC_DIALOG_H
#define TC_DIALOG_H

#include "harvest/mcp/answer.h"
#include "harvest/mcp/pages.h"

#define TC_MCP_MODERN_VERSION "2026-07-28"
#define TC_MCP_LEGACY_VERSION "2025-11-25"

enum {
    TC_MCP_MAX_ASIDES = 10000, /* messages that are not our replies */
    TC_MCP_MAX_ANSWERS = 32,   /* requests of the server's that we answer */
    TC_MCP_TIME_FACTOR = 10,   /* a whole listing may take this many times --timeout */
    TC_RPC_UNKNOWN_METHOD = -32601,
    TC_RPC_INVALID_PARAMETERS = -32602,
    TC_RPC_BAD_HEADER = -32020,
    TC_RPC_UNSUPPORTED_VERSION = -32022,
};

typedef enum {
    TC_STEP_INITIALIZE,
    TC_STEP_DISCOVER,
    TC_STEP_INITIALIZED,
    TC_STEP_LIST,
    TC_STEP_DONE
} tc_step;

enum { TC_MCP_TOOLS, TC_MCP_LISTS = 4 };

typedef struct {
    const char *method, *key, *capability;
} tc_mcp_list;

extern const tc_mcp_list tc_mcp_lists[TC_MCP_LISTS];

/* Start it as {0}. */
typedef struct {
    tc_step step;
    tc_answer answer;    /* whole at TC_STEP_DONE */
    const char *version; /* agreed, or to be proposed next; NULL at first */
    bool modern;         /* the server has shown that it is */
    bool declared[TC_MCP_LISTS], tools_may_change;
    size_t list;      /* the one in hand */
    int64_t pause_ms; /* before the next message; tc_dialog_compose clears it */
    size_t pauses;
    bool renegotiated;
    json_int_t id; /* of the request last composed */
    json_t *reply; /* to that request, once heard */
    bool reply_heavy;
    tc_buf shelved; /* a heavy reply as text, while `reply` is null */
    tc_digest reply_hash;
    tc_buf answers; /* to the server's requests, one a line, for the transport to send and clear */
    size_t asides, answered, containers;
    tc_pages pages;
    tc_buf digests; /* of each tools/list reply */
} tc_dialog;

/* message.c */
const char *tc_dialog_method(const tc_dialog *dialog);

/* Appends the step's message, on one line and without a line end. */
void tc_dialog_compose(tc_buf *out, tc_dialog *dialog);

/*
 * Takes a message or a batch; false if it is not JSON. `direct` says that it came in answer to the
 * request itself, so that an error is ours whatever its id. Passing a limit ends the dialog.
 */
bool tc_dialog_hear(tc_dialog *dialog, tc_str text, bool direct);

/*
 * For a transport that cannot advance at once: turns a large reply back into text meanwhile, since
 * many sessions may wait together and a parsed reply is many times the size.
 */
void tc_dialog_shelve(tc_dialog *dialog);
void tc_dialog_unshelve(tc_dialog *dialog);

/* The code of the error that was heard as the reply; 0 for none. */
json_int_t tc_dialog_error_code(const tc_dialog *dialog);

/* dialog.c */
static inline bool tc_dialog_ready(const tc_dialog *dialog)
{
    return dialog->reply || dialog->step == TC_STEP_INITIALIZED || dialog->step == TC_STEP_DONE;
}

/* Moves on. At TC_STEP_DISCOVER it may also be called with no reply, to give up on one. */
void tc_dialog_advance(tc_dialog *dialog);

/* Writes "<method>: <why>", and the server's own words if it sent an error. */
void tc_dialog_explain(tc_buf *out, const tc_dialog *dialog, const char *why);
void tc_dialog_fail_without_result(tc_dialog *dialog);

/* Begins again, forgetting all but the secrets and the counts that bound the whole listing. */
void tc_dialog_restart(tc_dialog *dialog);
void tc_dialog_free(tc_dialog *dialog);

/* lists.c */
void tc_dialog_after_list(tc_dialog *dialog);

/* Ends the dialog: with this outcome, or with gaps if the tools have been listed. */
void tc_dialog_fail(tc_dialog *dialog, tc_outcome outcome, const char *why);

/* The same for a failure that need not keep the other lists from being asked for. */
void tc_dialog_fail_list(tc_dialog *dialog, tc_outcome outcome, const char *why);

#endif
