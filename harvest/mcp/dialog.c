#include "harvest/mcp/dialog.h"

#include "base/json/json.h"

/* Newest first. The last was never published, but the makers' libraries still speak it. */
static const char *const legacy_versions[] = {TC_MCP_LEGACY_VERSION, "2025-06-18", "2025-03-26",
                                              "2024-11-05", "2024-10-07"};

/* Whether a value is the version, or an array that holds it. */
static bool names_version(const json_t *value, const char *version)
{
    tc_json_each(item, value)
        if (tc_str_is(tc_json_str(item), version))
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

void tc_dialog_explain(tc_buf *out, const tc_dialog *dialog, const char *why)
{
    const char *words = tc_json_get_text(error_of(dialog), "message");

    tc_buf_puts(out, tc_dialog_method(dialog));
    if (dialog->pages.count)
        tc_buf_printf(out, ", page %zu", dialog->pages.count + 1);
    tc_buf_printf(out, ": %s", why);
    if (words)
        tc_buf_printf(out, " (error %" JSON_INTEGER_FORMAT ": %s)", tc_dialog_error_code(dialog),
                      words);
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

void tc_dialog_fail_without_result(tc_dialog *dialog)
{
    tc_dialog_fail_list(dialog, outcome_of_error(dialog),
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
    const json_t *capabilities = json_object_get(result_of(dialog), "capabilities");

    dialog->version = version;
    for (size_t list = 0; list < TC_MCP_LISTS; list++) {
        const json_t *offer = json_object_get(capabilities, tc_mcp_lists[list].capability);

        dialog->declared[list] = offer && !json_is_null(offer);
    }
    dialog->tools_may_change =
        json_is_true(json_object_get(json_object_get(capabilities, "tools"), "listChanged"));
    if (result_of(dialog))
        dialog->answer.failed |=
            tc_listing_add(&dialog->answer.listed, dialog->reply, NULL) == TC_ENOMEM;
    tc_answer_note(&dialog->answer, "protocol_version", json_string(version));
    if (json_is_object(server_info))
        tc_answer_note(&dialog->answer, "server_info", texts_of(server_info));
}

static void after_discover(tc_dialog *dialog)
{
    const json_t *result = result_of(dialog);
    bool discovered =
        json_object_get(result, "supportedVersions") || json_object_get(result, "capabilities");

    if (!discovered && !dialog->modern) {
        tc_dialog_fail(dialog, outcome_of_error(dialog), "it knows neither this nor initialize");
        return;
    }
    /* A server that turned down `initialize` for this version can be listed without discovery. */
    if (!discovered)
        tc_gap_add(
            &dialog->answer.listed.gaps,
            "server/discover failed, so its instructions, prompts and resources were not read");
    meet_server(
        dialog, TC_MCP_MODERN_VERSION,
        json_object_get(json_object_get(result, "_meta"), "io.modelcontextprotocol/serverInfo"));
    dialog->modern = true;
    dialog->step = TC_STEP_LIST;
}

static void renegotiate(tc_dialog *dialog)
{
    const json_t *offered = versions_in_error(dialog);
    json_int_t code = tc_dialog_error_code(dialog);
    bool again = dialog->renegotiated;

    dialog->renegotiated = true;
    dialog->modern = names_version(offered, TC_MCP_MODERN_VERSION);
    if (dialog->modern || code == TC_RPC_UNKNOWN_METHOD ||
        (!offered && code >= TC_RPC_UNSUPPORTED_VERSION && code <= TC_RPC_BAD_HEADER))
        dialog->step = TC_STEP_DISCOVER;
    else if (again || !(dialog->version = shared_legacy_version(offered)))
        tc_dialog_fail_without_result(dialog);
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
        tc_dialog_after_list(dialog);
    json_decref(dialog->reply);
    dialog->reply = NULL;
}

void tc_dialog_restart(tc_dialog *dialog)
{
    tc_dialog fresh = {
        .id = dialog->id,
        .asides = dialog->asides,
        .answered = dialog->answered,
        .answer = {.issued = dialog->answer.issued, .failed = dialog->answer.failed}};

    dialog->answer.issued = (tc_secrets){0};
    tc_dialog_free(dialog);
    *dialog = fresh;
}

void tc_dialog_free(tc_dialog *dialog)
{
    tc_answer_free(&dialog->answer);
    json_decref(dialog->reply);
    tc_buf_free(&dialog->answers);
    tc_buf_free(&dialog->shelved);
    tc_buf_free(&dialog->digests);
    tc_pages_free(&dialog->pages);
}
