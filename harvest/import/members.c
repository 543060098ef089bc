/* Reading members so that no NUL can hide text. */
#include "base/json/json.h"
#include "harvest/import/importer.h"

const char *tc_import_text(tc_arena *arena, tc_str text)
{
    tc_buf shown = {0};

    if (text.len == 0)
        return NULL;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i])
            tc_buf_putc(&shown, text.ptr[i]);
        else
            tc_buf_puts(&shown, "\xE2\x90\x80");
    }
    return tc_arena_take(arena, &shown).ptr;
}

void tc_import_put_error(tc_buf *out, const json_t *error)
{
    tc_str text = tc_json_str(error);
    bool is_zero = json_is_number(error) && json_number_value(error) == 0;

    if (text.ptr)
        tc_buf_put(out, tc_str_trim(text).len > 0 ? text : TC_STR(""));
    else if (error && !json_is_false(error) && !is_zero && tc_json_has_content(error))
        tc_json_write(out, error, 0);
}
