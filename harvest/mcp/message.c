/* JSON-RPC: writing our messages, and telling our reply from whatever else a server sends. */
#include <stdio.h>

#include "base/json/json.h"
#include "base/text.h"
#include "base/version.h"
#include "harvest/mcp/dialog.h"

#define CLIENT_INFO "{\"name\":\"toolcensus\",\"version\":\"" TC_VERSION "\"}"
#define MODERN_META                                                                         \
    "\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"" TC_MCP_MODERN_VERSION "\"," \
    "\"io.modelcontextprotocol/clientCapabilities\":{},"                                    \
    "\"io.modelcontextprotocol/clientInfo\":" CLIENT_INFO "}"

enum { HEAVY_BYTES = 32 * 1024, HEAVY_CONTAINERS = 500 };

const char *tc_dialog_method(const tc_dialog *dialog)
{
    static const char *const methods[] = {[TC_STEP_DISCOVER] = "server/discover",
                                          [TC_STEP_INITIALIZE] = "initialize",
                                          [TC_STEP_INITIALIZED] = "notifications/initialized"};

    return dialog->step < TC_STEP_LIST ? methods[dialog->step] : tc_mcp_lists[dialog->list].method;
}

static void put_parameters(tc_buf *out, const tc_dialog *dialog)
{
    const json_t *cursor = dialog->pages.cursor;

    if (dialog->step == TC_STEP_INITIALIZE) {
        tc_buf_printf(out,
                      "\"protocolVersion\":\"%s\",\"capabilities\":{},\"clientInfo\":" CLIENT_INFO,
                      dialog->version ? dialog->version : TC_MCP_LEGACY_VERSION);
        return;
    }
    if (dialog->step == TC_STEP_DISCOVER || dialog->modern)
        tc_buf_puts(out, cursor ? MODERN_META "," : MODERN_META);
    if (cursor) {
        tc_buf_puts(out, "\"cursor\":");
        tc_json_write(out, cursor, 0);
    }
}

void tc_dialog_compose(tc_buf *out, tc_dialog *dialog)
{
    json_decref(dialog->reply);
    dialog->reply = NULL;
    dialog->pause_ms = 0;
    tc_buf_printf(out, "{\"jsonrpc\":\"2.0\",\"method\":\"%s\"", tc_dialog_method(dialog));
    if (dialog->step != TC_STEP_INITIALIZED) {
        tc_buf_printf(out, ",\"id\":%" JSON_INTEGER_FORMAT ",\"params\":{", ++dialog->id);
        put_parameters(out, dialog);
        tc_buf_putc(out, '}');
    }
    tc_buf_putc(out, '}');
}

static bool is_our_id(const tc_dialog *dialog, const json_t *id)
{
    char digits[32];

    if (json_is_number(id))
        return json_number_value(id) == (double)dialog->id;
    (void)snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, dialog->id);
    return tc_str_is(tc_json_str(id), digits);
}

static void respond(tc_dialog *dialog, tc_str method, const json_t *id)
{
    tc_buf *out = &dialog->answers;

    if (dialog->answered++ >= TC_MCP_MAX_ANSWERS)
        return;
    tc_buf_puts(out, "{\"jsonrpc\":\"2.0\",\"id\":");
    tc_json_write(out, id, 0);
    if (tc_str_is(method, "ping"))
        tc_buf_puts(out, ",\"result\":{}}\n");
    else
        tc_buf_printf(out, ",\"error\":{\"code\":%d,\"message\":\"Method not found\"}}\n",
                      TC_RPC_UNKNOWN_METHOD);
}

/* True if it is the reply. */
static bool sort_message(tc_dialog *dialog, json_t *message, bool direct)
{
    const json_t *id = json_object_get(message, "id");
    tc_str method = tc_json_get_str(message, "method");
    bool is_error = json_is_object(json_object_get(message, "error"));
    bool awaited = !tc_dialog_ready(dialog) && !method.ptr;

    /* Until the server is greeted, an error without an id can only be about our one request. */
    if (awaited &&
        (is_our_id(dialog, id) || (is_error && (direct || dialog->step <= TC_STEP_DISCOVER)))) {
        dialog->reply = json_incref(message);
        return true;
    }
    if (method.ptr && (json_is_string(id) || json_is_number(id)))
        respond(dialog, method, id);
    if (++dialog->asides > TC_MCP_MAX_ASIDES && !tc_dialog_ready(dialog))
        tc_dialog_fail(dialog, TC_OUTCOME_BAD_REPLY, "an endless flow of messages held no reply");
    return false;
}

bool tc_dialog_hear(tc_dialog *dialog, tc_str text, bool direct)
{
    json_t *root = NULL;
    bool replied = false;
    size_t containers;
    tc_status status;

    if (dialog->step == TC_STEP_DONE)
        return true;
    text = tc_str_trim(tc_str_slice(text, tc_str_starts(text, "\xef\xbb\xbf") ? 3 : 0, text.len));
    if (!tc_str_starts(text, "{") && !tc_str_starts(text, "["))
        return false;
    containers = tc_count_containers(text);
    if ((dialog->containers += containers) > TC_ANSWER_MAX_CONTAINERS) {
        tc_dialog_fail(dialog, TC_OUTCOME_BAD_REPLY, "over the limit on JSON objects and arrays");
        return true;
    }
    status = tc_json_parse(&root, text, 0, NULL, NULL);
    dialog->answer.failed |= status == TC_ENOMEM;
    if (status == TC_ELIMIT)
        tc_dialog_fail(dialog, TC_OUTCOME_BAD_REPLY, "over the limit on JSON nesting or values");
    if (status != TC_OK)
        return status == TC_ELIMIT;
    if (json_is_object(root))
        replied = sort_message(dialog, root, direct);
    tc_json_each(item, root)
        replied |= sort_message(dialog, item, direct);
    if (replied && !tc_text_is_utf8(text))
        tc_gap_add(&dialog->answer.listed.gaps, "%s: the reply is not UTF-8",
                   tc_dialog_method(dialog));
    if (replied)
        dialog->reply_heavy = text.len > HEAVY_BYTES || containers > HEAVY_CONTAINERS;
    if (replied && dialog->step == TC_STEP_LIST)
        dialog->reply_hash = tc_sha256(text);
    json_decref(root);
    return true;
}

void tc_dialog_shelve(tc_dialog *dialog)
{
    if (!json_is_object(dialog->reply) || !dialog->reply_heavy)
        return;
    tc_json_write(&dialog->shelved, dialog->reply, 0);
    json_decref(dialog->reply);
    dialog->reply = json_null();
}

void tc_dialog_unshelve(tc_dialog *dialog)
{
    if (json_is_null(dialog->reply))
        dialog->answer.failed |=
            tc_json_parse(&dialog->reply, tc_buf_str(&dialog->shelved), 0, NULL, NULL) != TC_OK;
    tc_buf_free(&dialog->shelved);
}

json_int_t tc_dialog_error_code(const tc_dialog *dialog)
{
    return json_integer_value(json_object_get(json_object_get(dialog->reply, "error"), "code"));
}
