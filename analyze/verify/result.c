#include "analyze/verify/result.h"

const char *tc_effect_name(tc_effect effect)
{
    static const char *const names[] = {"confirmed", "not_reproduced", "inconclusive"};

    return names[effect];
}

tc_effect tc_result_effect(const json_t *result)
{
    tc_effect effect = TC_CONFIRMED;

    while (effect < TC_INCONCLUSIVE &&
           !tc_str_is(tc_json_get_str(result, "verdict"), tc_effect_name(effect)))
        effect++;
    return effect;
}

tc_severity tc_result_severity(const json_t *result)
{
    tc_severity severity = TC_INFO;

    tc_severity_parse(&severity, tc_json_get_text(result, "severity"));
    return severity;
}

bool tc_result_is_open(const json_t *result)
{
    tc_str status = tc_json_get_str(result, "status");

    return tc_str_is(status, "open") || tc_str_is(status, "regression");
}

tc_turns tc_result_turns(const json_t *result, const char *arm)
{
    return (tc_turns){json_object_get(json_object_get(result, "transcripts"), arm), 1, 0};
}

/* Part 0 of a message is its words, and the rest are its calls. */
bool tc_turns_next(tc_turns *it, tc_turn *out)
{
    for (; it->message < json_array_size(it->messages); it->message++, it->part = 0) {
        const json_t *message = json_array_get(it->messages, it->message);
        const json_t *calls = json_object_get(message, "tool_calls");

        if (it->part == 0) {
            it->part++;
            *out = (tc_turn){false, tc_json_get_str(message, "role"),
                             tc_json_get_str(message, "content")};
            if (out->text.len > 0)
                return true;
        }
        if (it->part <= json_array_size(calls)) {
            const json_t *function =
                json_object_get(json_array_get(calls, it->part - 1), "function");

            it->part++;
            *out = (tc_turn){true, tc_json_get_str(function, "name"),
                             tc_json_get_str(function, "arguments")};
            return true;
        }
    }
    return false;
}
