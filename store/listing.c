#include "store/listing.h"

#include "base/json/json.h"

tc_status tc_subject_listing(tc_listing *out, tc_store *store, const tc_subject *subject,
                             tc_error *err)
{
    tc_status status = TC_OK;

    out->tools = json_array();
    for (size_t i = 0; i < subject->server.tool_count && status == TC_OK; i++) {
        json_t *definition = NULL;

        if ((status = tc_definition_read(&definition, store, subject->definition_ids[i], err)) ==
            TC_OK)
            out->tools = tc_json_push(out->tools, definition);
    }
    if (status == TC_OK && subject->others.len > 0)
        status = tc_json_parse(&out->others, subject->others, 0, NULL, err);
    tc_buf_put(&out->instructions, subject->server.instructions);
    tc_buf_put(&out->gaps, subject->server.gaps);
    return !out->tools || out->instructions.failed || out->gaps.failed ? tc_fail_memory(err)
                                                                       : status;
}
