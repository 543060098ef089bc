/* What others answer, one message a line: an MCP server, the registry, an external scanner. */
#include "analyze/detect/external/report.h"
#include "harvest/mcp/dialog.h"
#include "harvest/sources/registry/entry.h"
#include "tests/fuzz/fuzz.h"

/* Whatever a server says, we send one line of JSON with a method that only greets or lists. */
static void speak(tc_dialog *dialog)
{
    static const char *const methods[] = {
        "initialize",   "server/discover", "notifications/initialized", "tools/list",
        "prompts/list", "resources/list",  "resources/templates/list"};
    tc_buf message = {0};
    json_t *parsed;

    tc_dialog_compose(&message, dialog);
    REQUIRE(strcspn(tc_buf_text(&message), "\r\n") == message.len);
    REQUIRE(tc_json_parse(&parsed, tc_buf_str(&message), 0, NULL, NULL) == TC_OK);
    REQUIRE(tc_str_is(tc_json_get_str(parsed, "method"), methods[dialog->step + dialog->list]));
    json_decref(parsed);
    tc_buf_free(&message);
}

static void converse(tc_str input)
{
    tc_dialog dialog = {0};
    tc_str line;

    while (dialog.step != TC_STEP_DONE && input.len) {
        speak(&dialog);
        while (!tc_dialog_ready(&dialog) && tc_str_split(&input, '\n', &line))
            tc_dialog_hear(&dialog, line, line.len % 2);
        if (tc_dialog_ready(&dialog) && dialog.step != TC_STEP_DONE)
            tc_dialog_advance(&dialog);
    }
    if (dialog.step == TC_STEP_DONE && dialog.answer.outcome == TC_OUTCOME_OK)
        REQUIRE(json_array_size(dialog.answer.listed.tools) > 0);
    else if (dialog.step == TC_STEP_DONE && !tc_outcome_is_read(dialog.answer.outcome))
        REQUIRE(dialog.answer.reason.len > 0);
    tc_dialog_free(&dialog);
}

/* Each remote is either to be asked, with headers that cannot split a request, or has a reason. */
static void plan_row(tc_str input)
{
    json_t *row, *plan, *remote, *header;
    tc_entry entry;
    size_t i, j;

    if (tc_json_parse(&row, input, 0, NULL, NULL) != TC_OK)
        return;
    entry = tc_entry_of(row);
    REQUIRE((plan = tc_entry_plan(&entry)));
    REQUIRE(json_array_size(json_object_get(plan, "remotes")) > 0);
    json_array_foreach(json_object_get(plan, "remotes"), i, remote) {
        REQUIRE(tc_json_get_text(remote, json_object_get(remote, "outcome") ? "reason" : "url"));
        json_array_foreach(json_object_get(remote, "headers"), j, header) {
            REQUIRE(strcspn(tc_json_str(header).ptr, "\r\n") == tc_json_str(header).len);
        }
    }
    json_decref(plan);
    json_decref(row);
}

/* Only one server was sent, so every finding that is accepted must be about it. */
static void hear_scanner(tc_str input)
{
    tc_external_report report = {0};
    tc_error err = {{0}};
    bool accepted = true;
    size_t count;
    tc_str line;

    tc_external_report_begin(&report, TC_FIELD_DESCRIPTION);
    REQUIRE(tc_map_put(&report.servers, TC_STR("s"), NULL));
    while (accepted && tc_str_split(&input, '\n', &line))
        accepted = fuzz_accepted(tc_external_report_line(&report, line, &err), &err);
    if (accepted && fuzz_accepted(tc_external_report_finish(&report, &err), &err)) {
        tc_external_report_of(&count, &report, "s");
        REQUIRE(count == report.count);
    }
    tc_external_report_free(&report);
}

void fuzz_one(tc_str input)
{
    converse(input);
    plan_row(input);
    hear_scanner(input);
}
