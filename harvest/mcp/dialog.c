#include "harvest/mcp/dialog.h"

#include "base/json/json.h"

/* Newest first. The last was never published, but the makers' libraries still speak it. */
static const char *const legacy_versions[] = {TC_MCP_LEGACY_VERSION, "2025-06-18", "2025-03-26",
                                              "2024-11-05", "2024-10-07"};

/* Whether a value is the version, or an array that holds it. */
static bool names_version(const json_t *value, const char *version)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (tc_str_is(tc_json_str(json_array_get(value, i)), version))
            return true;
    return tc_str_is(tc_json_str(value), version);
}

static const char *shared_legacy_version(const json_t *value)
{
    for (size_t i = 0; i < TC_COUNT(legacy_versions); i++)
        if (names_version(value, legacy_versions[i]))
            return legacy_versions[i];
    return NULL;
}

static const json_t *result_of(const tc_dialog *dialog)
{
    const json_t *result = json_object_get(dialog->reply, "result");

    return json_is_object(result) ? result : NULL;
}

static const json_t *error_of(const tc_dialog *dialog)
{
    return json_object_get(dialog->reply, "error");
}

static const json_t *versions_in_error(const tc_dialog *dialog)
{
    return json_object_get(json_object_get(error_of(dialog), "data"), "supported");
}

void tc_dialog_fail(tc_dialog *dialog, tc_outcome outcome, const char *why)
{
    tc_answer *answer = &dialog->answer;
    const char *words = tc_json_get_text(error_of(dialog), "message");

    if (dialog->step == TC_STEP_DONE)
        return;
    tc_answer_fail(answer, outcome, "%s", tc_dialog_method(dialog));
    if (dialog->pages.count)
        tc_buf_printf(&answer->reason, ", page %zu", dialog->pages.count + 1);
    tc_buf_printf(&answer->reason, ": %s", why);
    if (words)
        tc_buf_printf(&answer->reason, " (error %" JSON_INTEGER_FORMAT ": %s)",
                      tc_dialog_error_code(dialog), words);
    dialog->step = TC_STEP_DONE;
}

/* Some servers say with status 200 what others say with 401. */
static tc_outcome outcome_of_error(const tc_dialog *dialog)
{
    static const char *const signs[] = {"unauthorized", "unauthorised", "unauthenticated",
                                        "authentication required", "not authenticated"};
    const char *words = tc_json_get_text(error_of(dialog), "message");
    json_int_t code = tc_dialog_error_code(dialog);

    for (size_t i = 0; words && i < TC_COUNT(signs); i++)
        if (strcasestr(words, signs[i]))
            return TC_OUTCOME_AUTH_REQUIRED;
    if (code == 401 || code == 403)
        return TC_OUTCOME_AUTH_REQUIRED;
    return code == 402 ? TC_OUTCOME_PAYMENT_REQUIRED : TC_OUTCOME_BAD_REPLY;
}

static void fail_without_result(tc_dialog *dialog)
{
    tc_dialog_fail(dialog, outcome_of_error(dialog),
                   error_of(dialog) ? "the server declined" : "the reply has no result");
}

/* Its icons are left out: they can be whole images. */
static json_t *texts_of(const json_t *server_info)
{
    static const char *const keys[] = {"name", "version", "title", "description", "websiteUrl"};
    json_t *kept = json_object();

    for (size_t i = 0; i < TC_COUNT(keys); i++)
        if (json_is_string(json_object_get(server_info, keys[i])))
            kept = tc_json_with(kept, keys[i], json_incref(json_object_get(server_info, keys[i])));
    return kept;
}

static void meet_server(tc_dialog *dialog, const char *version, const json_t *server_info)
{
    const json_t *result = result_of(dialog);
    const json_t *tools = json_object_get(json_object_get(result, "capabilities"), "tools");
    json_t *instructions = json_object_get(result, "instructions");

    dialog->version = version;
    dialog->declares_tools = tools && !json_is_null(tools);
    if (json_is_string(instructions))
        dialog->answer.instructions = json_incref(instructions);
    tc_answer_note(&dialog->answer, "protocol_version", json_string(version));
    if (json_is_object(server_info))
        tc_answer_note(&dialog->answer, "server_info", texts_of(server_info));
}

static void after_discover(tc_dialog *dialog)
{
    const json_t *result = result_of(dialog);
    const json_t *offered =
        result ? json_object_get(result, "supportedVersions") : versions_in_error(dialog);

    /* A server that turned down `initialize` for this version can be listed without discovery. */
    if (dialog->modern || (result && names_version(offered, TC_MCP_MODERN_VERSION))) {
        meet_server(dialog, TC_MCP_MODERN_VERSION,
                    json_object_get(json_object_get(result, "_meta"),
                                    "io.modelcontextprotocol/serverInfo"));
        dialog->modern = true;
        dialog->step = TC_STEP_LIST;
    } else {
        dialog->version = shared_legacy_version(offered);
        dialog->step = TC_STEP_INITIALIZE;
    }
}

static void renegotiate(tc_dialog *dialog)
{
    const json_t *offered = versions_in_error(dialog);
    bool again = dialog->renegotiated;

    dialog->renegotiated = true;
    if (!again && names_version(offered, TC_MCP_MODERN_VERSION)) {
        dialog->modern = true;
        dialog->step = TC_STEP_DISCOVER;
    } else if (again || !(dialog->version = shared_legacy_version(offered))) {
        fail_without_result(dialog);
    }
}

static void after_initialize(tc_dialog *dialog)
{
    const json_t *result = result_of(dialog);
    const json_t *named = json_object_get(result, "protocolVersion");
    const char *version = names_version(named, TC_MCP_MODERN_VERSION)
                              ? TC_MCP_MODERN_VERSION
                              : shared_legacy_version(named);

    if (!result) {
        renegotiate(dialog);
    } else if (!version) {
        tc_dialog_fail(dialog, TC_OUTCOME_BAD_REPLY, "unknown protocol version ");
        tc_json_write(&dialog->answer.reason, named, 0);
    } else {
        meet_server(dialog, version, json_object_get(result, "serverInfo"));
        dialog->step = TC_STEP_INITIALIZED;
    }
}

static void after_list(tc_dialog *dialog)
{
    const tc_pages *pages = &dialog->pages;
    json_int_t code = tc_dialog_error_code(dialog);
    bool unwelcome = code == TC_RPC_UNKNOWN_METHOD || code == TC_RPC_INVALID_PARAMETERS;

    if (result_of(dialog)) {
        if (tc_pages_add(&dialog->pages, &dialog->answer, dialog->reply, dialog->reply_hash,
                         dialog->modern))
            return;
    } else if (unwelcome && pages->count == 0 && !dialog->declares_tools) {
        tc_answer_succeed(&dialog->answer, json_array());
    } else if (unwelcome && json_is_string(pages->cursor) && !json_string_length(pages->cursor)) {
        tc_pages_finish(&dialog->pages, &dialog->answer); /* it meant "" as the end after all */
    } else {
        fail_without_result(dialog);
    }
    dialog->step = TC_STEP_DONE;
}

void tc_dialog_advance(tc_dialog *dialog)
{
    tc_dialog_unshelve(dialog);
    if (dialog->step == TC_STEP_DISCOVER)
        after_discover(dialog);
    else if (dialog->step == TC_STEP_INITIALIZE)
        after_initialize(dialog);
    else if (dialog->step == TC_STEP_INITIALIZED)
        dialog->step = TC_STEP_LIST;
    else if (dialog->step == TC_STEP_LIST)
        after_list(dialog);
    json_decref(dialog->reply);
    dialog->reply = NULL;
}

void tc_dialog_restart(tc_dialog *dialog, tc_step step)
{
    tc_dialog fresh = {.step = step,
                       .id = dialog->id,
                       .asides = dialog->asides,
                       .answered = dialog->answered,
                       .answer.failed = dialog->answer.failed};

    tc_dialog_free(dialog);
    *dialog = fresh;
}

void tc_dialog_free(tc_dialog *dialog)
{
    tc_answer_free(&dialog->answer);
    json_decref(dialog->reply);
    tc_buf_free(&dialog->answers);
    tc_buf_free(&dialog->shelved);
    tc_pages_free(&dialog->pages);
}
