#include "analyze/money/judged.h"

#include <stdlib.h>

#include "base/array.h"

tc_status tc_judged_add(tc_judged_tools *list, const char *source, const tc_subject *subject,
                        size_t tool, const tc_money_verdict *verdict, tc_error *err)
{
    tc_buf reason = {0};
    bool failed;

    if (!TC_RESERVE(list->items, list->cap, list->count + 1))
        return tc_fail_memory(err);
    tc_money_reason(&reason, verdict);
    list->items[list->count++] = (tc_judged_tool){
        .source = source,
        .server = tc_arena_text(&list->arena, subject->name),
        .tool = tc_arena_str(&list->arena, subject->server.tools[tool].name),
        .reason = tc_arena_str(&list->arena, tc_buf_str(&reason)),
        .kind = verdict->kind,
    };
    failed = reason.failed || list->arena.failed;
    tc_buf_free(&reason);
    return failed ? tc_fail_memory(err) : TC_OK;
}

void tc_judged_free(tc_judged_tools *list)
{
    free(list->items);
    tc_arena_free(&list->arena);
    *list = (tc_judged_tools){0};
}
