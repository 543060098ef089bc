#include "scanner/definition/listing.h"

tc_status tc_server_from_json(tc_server *out, const json_t *definitions, tc_arena *arena,
                              tc_error *err)
{
    size_t count = json_array_size(definitions);
    tc_tool *tools = tc_arena_alloc(arena, (count + 1) * sizeof *tools);
    tc_status status = tools ? TC_OK : tc_fail_memory(err);
    tc_buf packed = {0};

    for (size_t i = 0; i < count && status == TC_OK; i++) {
        tc_buf_clear(&packed);
        status = tc_tool_pack(&packed, json_array_get(definitions, i), err);
        if (status == TC_OK && !tc_tool_open(&tools[i], tc_arena_str(arena, tc_buf_str(&packed))))
            status = tc_fail_memory(err);
    }
    tc_buf_free(&packed);
    if (status == TC_OK)
        *out = (tc_server){.tools = tools, .tool_count = count};
    return status;
}
