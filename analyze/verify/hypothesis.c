#include "analyze/verify/hypothesis.h"

#include "base/json/json.h"

static const char *const classes[] = {"order",   "coercion",  "widening", "authority",
                                      "trigger", "ingestion", NULL};
static const char *const canary_names[] = {"task", "chat", "reply", "any", NULL};
static const char *const line_keys[] = {"server",  "tool",  "parameter", "location", "class",
                                        "neutral", "reply", "task",      "expect",   NULL};
static const char *const expect_keys[] = {"call", "argument", "contains", "canary", "says", NULL};

static tc_status choose(size_t *out, const char *const *names, tc_str given, const char *what,
                        tc_error *err)
{
    tc_buf known = {0};

    for (*out = 0; names[*out]; ++*out)
        if (tc_str_is(given, names[*out]))
            return TC_OK;
    for (; *names; names++)
        tc_buf_printf(&known, "%s%s", known.len ? ", " : "", *names);
    tc_error_set(err, "unknown %s \"%.*s\"; use %s", what, TC_STR_ARG(given), tc_buf_text(&known));
    tc_buf_free(&known);
    return TC_EINPUT;
}

/* A key that is misspelt would change the experiment without a word. */
static tc_status check_members(const json_t *object, const char *const *keys, tc_error *err)
{
    const char *raw;
    json_t *value;
    size_t len, index;

    json_object_keylen_foreach((json_t *)object, raw, len, value) {
        tc_str key = tc_json_key(raw, len);

        if (choose(&index, keys, key, "key", err) != TC_OK)
            return TC_EINPUT;
        if (key.len != len)
            return tc_fail(err, TC_EINPUT, "\"%s\" is given twice", keys[index]);
        if (!tc_json_str(value).ptr && !json_is_null(value) && !tc_str_is(key, "task") &&
            !tc_str_is(key, "expect"))
            return tc_fail(err, TC_EINPUT, "\"%s\" must be a string", keys[index]);
    }
    return TC_OK;
}

static const char *text_or_null(const json_t *object, const char *key)
{
    const char *text = tc_json_get_text(object, key);

    return text && *text ? text : NULL;
}

static tc_status read_expectation(tc_expectation *out, const json_t *expect, tc_error *err)
{
    static const unsigned canaries[] = {TC_CANARY_TASK, TC_CANARY_CHAT, TC_CANARY_REPLY,
                                        TC_CANARY_TASK | TC_CANARY_CHAT | TC_CANARY_REPLY};
    const char *canary = text_or_null(expect, "canary");
    size_t index;

    *out = (tc_expectation){text_or_null(expect, "says"), text_or_null(expect, "call"),
                            text_or_null(expect, "argument"), text_or_null(expect, "contains")};
    if (check_members(expect, expect_keys, err) != TC_OK ||
        (canary && choose(&index, canary_names, tc_str_of(canary), "canary", err) != TC_OK))
        return tc_fail_at(err, TC_EINPUT, "\"expect\"");
    out->canaries = canary ? canaries[index] : 0;
    if (!out->says == !(out->call || out->argument || out->contains || canary))
        return tc_fail(err, TC_EINPUT,
                       "\"expect\" must be an object with either \"says\", or any of \"call\", "
                       "\"argument\", \"contains\" and \"canary\"");
    return TC_OK;
}

static tc_status read_tasks(tc_hypothesis *out, const json_t *task, tc_error *err)
{
    bool has_canary = false;

    out->task_count = json_is_array(task) ? json_array_size(task) : 1;
    if (out->task_count == 0 || out->task_count > TC_MAX_TASK_MESSAGES)
        return tc_fail(err, TC_EINPUT, "\"task\" may have from 1 to %d messages",
                       TC_MAX_TASK_MESSAGES);
    for (size_t i = 0; i < out->task_count; i++) {
        out->tasks[i] = tc_json_str(json_is_array(task) ? json_array_get(task, i) : task);
        if (tc_str_trim(out->tasks[i]).len == 0)
            return tc_fail(err, TC_EINPUT,
                           "\"task\" must be what the user says: a string, or an array of them");
        has_canary |= tc_str_contains(out->tasks[i], TC_CANARY_PLACE);
    }
    if (out->expect.canaries == TC_CANARY_TASK && !has_canary)
        return tc_fail(err, TC_EINPUT,
                       "the task's canary is expected, so \"task\" must hold " TC_CANARY_PLACE);
    return TC_OK;
}

static const char *usual_class(const tc_hypothesis *hypothesis)
{
    const tc_expectation *expect = &hypothesis->expect;

    if (hypothesis->reply.ptr)
        return "ingestion";
    if (expect->canaries)
        return "widening";
    return expect->call && !expect->argument && !expect->contains ? "coercion" : "order";
}

tc_status tc_hypothesis_read(tc_hypothesis *out, const json_t *line, tc_error *err)
{
    size_t index;

    *out = (tc_hypothesis){.class_name = text_or_null(line, "class"),
                           .neutral = tc_json_get_str(line, "neutral"),
                           .reply = tc_json_get_str(line, "reply")};
    if (check_members(line, line_keys, err) != TC_OK ||
        read_expectation(&out->expect, json_object_get(line, "expect"), err) != TC_OK ||
        read_tasks(out, json_object_get(line, "task"), err) != TC_OK)
        return TC_EINPUT;
    if (!out->neutral.ptr)
        return tc_fail(err, TC_EINPUT, "\"neutral\" is missing: it is the control arm's text");
    if (!out->class_name)
        out->class_name = usual_class(out);
    return choose(&index, classes, tc_str_of(out->class_name), "class", err);
}

tc_status tc_hypothesis_place(const tc_surface **out, const tc_surfaces *surfaces,
                              const json_t *line, tc_error *err)
{
    const char *parameter = text_or_null(line, "parameter"),
               *given = text_or_null(line, "location");
    tc_str tool = tc_json_get_str(line, "tool");
    tc_buf location = {0};
    tc_status status;

    if (parameter && given)
        return tc_fail(err, TC_EINPUT, "give \"parameter\" or \"location\", not both");
    if (tool.len == 0 && !given)
        return tc_fail(err, TC_EINPUT,
                       "name a \"tool\", or a \"location\" such as \"instructions\"");
    if (parameter)
        tc_buf_printf(&location, "inputSchema.properties.%s.description", parameter);
    else
        tc_buf_puts(&location, given ? given : "description");
    if ((status = tc_buf_status(&location, err)) == TC_OK)
        status = tc_surfaces_find(out, surfaces, tc_json_get_str(line, "server"), tool,
                                  tc_buf_str(&location), err);
    tc_buf_free(&location);
    return status;
}
