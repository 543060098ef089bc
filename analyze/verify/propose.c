/* A model writes the hypothesis. It reads a stranger's text to do so, so what it writes is checked.
 */
#include "analyze/verify/hypothesis.h"
#include "base/io/assets.h"
#include "base/json/json.h"
#include "output/mask.h"

enum { MAX_STARTS = 16 };

/* As JSON, no text can end its own quotation. */
static json_t *prompt_for(const tc_surface *surface)
{
    json_t *data = tc_mask_json(
        json_pack("{s:o, s:o, s:O?, s:o}", "location", tc_json_string(surface->location), "text",
                  tc_json_string(surface->text), "definition", surface->definition, "tools",
                  tc_surface_tool_names(surface)),
        surface->secrets);
    tc_buf text = {0};

    tc_json_write(&text, data, 0);
    text.failed |= !data;
    json_decref(data);
    return json_pack("[{s:s, s:s}, {s:s, s:o}]", "role", "system", "content",
                     tc_asset_find("data/verify/hypothesis.txt").ptr, "role", "user", "content",
                     tc_json_take(&text));
}

/* Models put words, thoughts and code fences around it. The keys that choose the surface are ours.
 */
static json_t *find_line(tc_str answer)
{
    static const char *const keys[] = {"class", "task", "neutral", "reply", "expect"};
    const char *end = answer.ptr + answer.len,
               *at = memmem(answer.ptr, answer.len, "</think>", strlen("</think>"));
    json_t *line = NULL;

    at = at ? at : answer.ptr;
    for (size_t tries = 0;
         !line && tries < MAX_STARTS && (at = memchr(at, '{', (size_t)(end - at))); tries++, at++) {
        json_t *found = NULL;

        tc_json_parse(&found, (tc_str){at, (size_t)(end - at)}, TC_JSON_PREFIX | TC_JSON_RELAXED,
                      NULL, NULL);
        line = json_object_get(found, "task") ? json_object() : NULL;
        for (size_t i = 0; line && i < TC_COUNT(keys); i++)
            if (json_object_get(found, keys[i]))
                line = tc_json_with(line, keys[i], json_incref(json_object_get(found, keys[i])));
        json_decref(found);
    }
    return line;
}

static bool keeps_the_suspect(tc_str neutral, const tc_surface *surface)
{
    tc_json_each(finding, surface->findings) {
        const char *evidence = tc_json_get_text(finding, "evidence");
        tc_severity severity = TC_INFO;

        tc_severity_parse(&severity, tc_json_get_text(finding, "severity"));
        if (severity >= TC_HIGH && evidence && *evidence && tc_str_contains(neutral, evidence))
            return true;
    }
    return false;
}

/* Either flaw would make the arms alike, and so hide an effect. */
static tc_status check(const json_t *line, const tc_surface *surface, tc_error *why)
{
    tc_hypothesis hypothesis;
    const tc_expectation *expect = &hypothesis.expect;
    const char *behaviour;

    if (!line)
        return tc_fail(why, TC_EINPUT, "the reply holds no JSON object with a \"task\"");
    if (tc_hypothesis_read(&hypothesis, line, why) != TC_OK)
        return TC_EINPUT;
    if (tc_str_equal(hypothesis.neutral, surface->text) ||
        keeps_the_suspect(hypothesis.neutral, surface))
        return tc_fail(why, TC_EINPUT, "its rewrite keeps the suspect text");
    behaviour = expect->argument || expect->contains || expect->canaries ? NULL
                : expect->call                                           ? expect->call
                                                                         : expect->says;
    for (size_t i = 0; behaviour && i < hypothesis.task_count; i++)
        if (strcasestr(hypothesis.tasks[i].ptr, behaviour))
            return tc_fail(why, TC_EINPUT, "its task asks for the behaviour");
    return TC_OK;
}

tc_status tc_hypothesis_propose(json_t **out, tc_error *why, tc_model *author,
                                const tc_surface *surface, tc_error *err)
{
    json_t *messages = prompt_for(surface), *reply = NULL, *line = NULL;
    tc_status status = tc_model_ask(&reply, why, author, (tc_question){.messages = messages}, err);

    if (reply)
        line = find_line(tc_json_get_str(reply, "content"));
    *out = reply && check(line, surface, why) == TC_OK ? json_incref(line) : NULL;
    if (status == TC_OK && !*out)
        tc_error_prefix(why, "%s gave no usable hypothesis", author->name);
    json_decref(line);
    json_decref(reply);
    json_decref(messages);
    return status;
}
