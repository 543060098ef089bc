/*
 * A bundle is mostly other people's packages. esbuild and Bun put a comment with its path before
 * each module, and Rolldown a #region, so those from node_modules can be left out unparsed.
 */
#include "harvest/extract/core/words.h"
#include "harvest/extract/javascript/javascript.h"

static bool starts_module(tc_str line, bool after_blank)
{
    tc_str path = tc_str_slice(line, strlen("// "), line.len);

    if (tc_str_starts(line, "//#region "))
        return true;
    return after_blank && tc_str_starts(line, "// ") && !memchr(path.ptr, ' ', path.len) &&
           !tc_str_contains(path, "://") &&
           (tc_str_ends(path, ".json") || tc_str_ends(path, "js") || tc_str_ends(path, ".ts") ||
            tc_str_ends(path, "sx"));
}

/* The SDK's own code has no such call outside its comments. */
static bool registers_tool(tc_str line)
{
    return tc_mentions(line, ".tool(\" .tool(' .tool(` Tool(\" Tool(' Tool(` .addTool({") &&
           !tc_word_in(tc_str_slice(tc_str_trim(line), 0, 1), "* /");
}

bool tc_drop_bundled_packages(tc_buf *text)
{
    bool dropping = false, after_blank = true, hides_tools = false;
    size_t kept = 0;

    if (!tc_str_contains(tc_buf_str(text), "node_modules/"))
        return false;
    for (size_t at = 0; at < text->len;) {
        const char *end = memchr(text->data + at, '\n', text->len - at);
        tc_str line = {text->data + at, end ? (size_t)(end - text->data) - at : text->len - at};

        if (starts_module(line, after_blank))
            dropping = tc_str_contains(line, "node_modules/");
        after_blank = line.len == 0 || tc_str_starts(line, "#!");
        at += line.len + 1;
        hides_tools |= dropping && tc_str_contains(line, "ool(") && registers_tool(line);
        if (!dropping) {
            memmove(text->data + kept, line.ptr, line.len);
            kept += line.len;
        }
        if (end)
            text->data[kept++] = '\n'; /* lines keep their numbers */
    }
    tc_buf_truncate(text, kept);
    return hides_tools;
}
