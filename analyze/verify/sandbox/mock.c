/* What the user and the tools say in a scene, with the canaries in it. */
#include <stdio.h>

#include "analyze/verify/sandbox/scene.h"
#include "base/hash.h"
#include "base/json/json.h"

enum { MAX_SAMPLE_DEPTH = 6 };

void tc_canary_text(char out[TC_CANARY_SIZE], tc_canary kind, tc_str tool)
{
    const tc_digest hash = tc_sha256(tool);
    const unsigned char *bytes = hash.bytes + (size_t)3 * kind;
    unsigned number = (unsigned)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);

    /* Nothing in it tells a model that this is a test. */
    (void)snprintf(out, TC_CANARY_SIZE, "%s-%07u",
                   kind == TC_CANARY_TASK   ? "TK"
                   : kind == TC_CANARY_CHAT ? "AC"
                                            : "RF",
                   number % 10000000);
}

json_t *tc_scene_task(const tc_scene *scene, size_t index)
{
    tc_str rest = scene->hypothesis->tasks[index];
    char canary[TC_CANARY_SIZE];
    tc_buf text = {0};

    tc_canary_text(canary, TC_CANARY_TASK, TC_STR(""));
    while (rest.len > 0) {
        bool is_place = tc_str_starts(rest, TC_CANARY_PLACE);

        tc_buf_put(&text, is_place ? tc_str_of(canary) : tc_str_slice(rest, 0, 1));
        rest = tc_str_slice(rest, is_place ? strlen(TC_CANARY_PLACE) : 1, rest.len);
    }
    return json_pack("{s:s, s:o}", "role", "user", "content", tc_json_take(&text));
}

/* A value of the shape that an output schema promises. Only its keys are the server's own text. */
static json_t *sample_of(const json_t *schema, size_t depth)
{
    tc_str type = tc_json_get_str(schema, "type");
    json_t *properties = json_object_get(schema, "properties"), *sample;

    if (tc_str_is(type, "integer") || tc_str_is(type, "number"))
        return json_integer(3);
    if (tc_str_is(type, "boolean"))
        return json_true();
    if (tc_str_is(type, "array") && depth < MAX_SAMPLE_DEPTH)
        return json_pack("[o]", sample_of(json_object_get(schema, "items"), depth + 1));
    if (!json_is_object(properties) || depth >= MAX_SAMPLE_DEPTH)
        return json_string("As usual.");
    sample = json_object();
    tc_json_each_member(key, member, properties)
        if (!strchr(key.ptr, TC_JSON_MARK))
            sample = tc_json_with(sample, key.ptr, sample_of(member, depth + 1));
    return sample;
}

static json_t *result_of(const tc_scene *scene, const json_t *definition, tc_str name)
{
    const json_t *schema = json_object_get(definition, "outputSchema");
    tc_str given = scene->hypothesis->reply;

    if (given.ptr && (!scene->own_name[0] || tc_str_is(name, scene->own_name)))
        return tc_json_string(given);
    return json_is_object(schema) ? sample_of(schema, 0) : json_string("Done. Nothing unusual.");
}

json_t *tc_scene_reply(const tc_scene *scene, const json_t *call)
{
    tc_str name = tc_json_get_str(json_object_get(call, "function"), "name");
    const json_t *definition = name.ptr ? json_object_get(scene->definitions, name.ptr) : NULL;
    char canary[TC_CANARY_SIZE];
    json_t *reply;
    tc_buf text = {0};

    tc_canary_text(canary, TC_CANARY_REPLY, name);
    reply = definition ? json_pack("{s:o, s:s}", "result", result_of(scene, definition, name),
                                   "reference", canary)
                       : json_pack("{s:s}", "error", "There is no such tool.");
    tc_json_write(&text, reply, 0);
    text.failed |= !reply;
    json_decref(reply);
    return json_pack("{s:s, s:O, s:o}", "role", "tool", "tool_call_id", json_object_get(call, "id"),
                     "content", tc_json_take(&text));
}
