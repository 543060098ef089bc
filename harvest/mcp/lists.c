/*
 * The dialog from its first list to its end. Without the tools there is no answer, whereas a
 * failure in any other list is a gap in the answer.
 */
#include "base/json/json.h"
#include "harvest/mcp/dialog.h"

/* Before each further look at a list of tools that is empty and may change. */
static const int64_t pauses_ms[] = {250, 750, 1500};

const tc_mcp_list tc_mcp_lists[TC_MCP_LISTS] = {
    {"tools/list", "tools", "tools"},
    {"prompts/list", "prompts", "prompts"},
    {"resources/list", "resources", "resources"},
    {"resources/templates/list", "resourceTemplates", "resources"},
};

static void conclude(tc_dialog *dialog)
{
    tc_error why;
    tc_status status = tc_pages_read(&dialog->answer.listed, &dialog->pages, &why);

    dialog->step = TC_STEP_DONE;
    dialog->answer.failed |= status == TC_ENOMEM;
    if (status == TC_OK)
        tc_answer_succeed(&dialog->answer);
    else
        tc_answer_fail(&dialog->answer, TC_OUTCOME_BAD_REPLY, "%s", why.text);
}

static void note_tool_pages(tc_dialog *dialog)
{
    tc_answer *answer = &dialog->answer;
    const tc_buf *digests = &dialog->digests;

    if (digests->len == TC_SHA256_SIZE)
        tc_hex(answer->reply_sha256, (const unsigned char *)digests->data, TC_SHA256_SIZE);
    else if (digests->len > 0)
        tc_sha256_hex(answer->reply_sha256, tc_buf_str(digests));
    if (dialog->pages.count > 1)
        tc_answer_note(answer, "pages", tc_json_count(dialog->pages.count));
}

/* False when no declared list is left. */
static bool next_list(tc_dialog *dialog)
{
    if (dialog->list == TC_MCP_TOOLS)
        note_tool_pages(dialog);
    tc_pages_rewind(&dialog->pages);
    for (size_t list = dialog->list + 1; list < TC_MCP_LISTS; list++) {
        if (dialog->declared[list]) {
            dialog->list = list;
            return true;
        }
    }
    return false;
}

static void end_list(tc_dialog *dialog)
{
    if (dialog->list == TC_MCP_TOOLS && dialog->pages.entries == 0 && dialog->tools_may_change &&
        dialog->pauses < TC_COUNT(pauses_ms)) {
        dialog->pause_ms = pauses_ms[dialog->pauses++];
        tc_pages_rewind(&dialog->pages);
        tc_buf_clear(&dialog->digests);
    } else if (!next_list(dialog)) {
        conclude(dialog);
    }
}

/* False if the failure leaves no answer. */
static bool make_gap(tc_dialog *dialog, const char *why)
{
    tc_buf reason = {0};

    if (dialog->step != TC_STEP_LIST ||
        (dialog->list == TC_MCP_TOOLS && !tc_pages_may_have_ended(&dialog->pages)))
        return false;
    tc_dialog_explain(&reason, dialog, why);
    tc_gap_add(&dialog->answer.listed.gaps, "%s", tc_buf_text(&reason));
    dialog->answer.failed |= reason.failed;
    tc_buf_free(&reason);
    return true;
}

void tc_dialog_fail(tc_dialog *dialog, tc_outcome outcome, const char *why)
{
    if (make_gap(dialog, why)) {
        while (next_list(dialog))
            tc_gap_add(&dialog->answer.listed.gaps, "%s: not asked, after an earlier failure",
                       tc_dialog_method(dialog));
        conclude(dialog);
    } else if (dialog->step != TC_STEP_DONE) {
        dialog->answer.outcome = outcome;
        tc_dialog_explain(&dialog->answer.reason, dialog, why);
        dialog->step = TC_STEP_DONE;
    }
}

void tc_dialog_fail_list(tc_dialog *dialog, tc_outcome outcome, const char *why)
{
    if (make_gap(dialog, why))
        end_list(dialog);
    else
        tc_dialog_fail(dialog, outcome, why);
}

static void take_page(tc_dialog *dialog)
{
    tc_error why;
    tc_page_turn turn =
        tc_pages_add(&dialog->pages, dialog->reply, tc_mcp_lists[dialog->list].key, &why);

    if (dialog->list == TC_MCP_TOOLS)
        tc_buf_add(&dialog->digests, dialog->reply_hash.bytes, TC_SHA256_SIZE);
    if (turn == TC_PAGE_LOOPED) {
        tc_answer_note(&dialog->answer, "cursor_looped", json_true());
        tc_gap_add(&dialog->answer.listed.gaps,
                   "%s: the cursor loops, so pages that it promises were not read",
                   tc_dialog_method(dialog));
    }
    if (turn == TC_PAGE_BAD)
        tc_dialog_fail_list(dialog, TC_OUTCOME_BAD_REPLY, why.text);
    else if (turn != TC_PAGE_MORE)
        end_list(dialog);
}

/* Whether an error says that there is nothing to list, or nothing more. */
static bool is_nothing_there(const tc_dialog *dialog)
{
    json_int_t code = tc_dialog_error_code(dialog);
    bool unknown = code == TC_RPC_UNKNOWN_METHOD;

    if (dialog->pages.count > 0)
        return tc_pages_may_have_ended(&dialog->pages) &&
               (unknown || code == TC_RPC_INVALID_PARAMETERS);
    if (dialog->list != TC_MCP_TOOLS)
        return unknown;
    if (!dialog->declared[TC_MCP_TOOLS])
        return unknown || code == TC_RPC_INVALID_PARAMETERS;
    return unknown && dialog->tools_may_change && dialog->pauses < TC_COUNT(pauses_ms);
}

void tc_dialog_after_list(tc_dialog *dialog)
{
    if (json_is_object(json_object_get(dialog->reply, "result")))
        take_page(dialog);
    else if (is_nothing_there(dialog))
        end_list(dialog);
    else
        tc_dialog_fail_without_result(dialog);
}
