#include "harvest/extract/core/words.h"

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool next_word(const char **list, tc_str *word)
{
    const char *end = strchrnul(*list, ' ');

    *word = (tc_str){*list, (size_t)(end - *list)};
    *list = *end ? end + 1 : end;
    return word->len > 0;
}

static bool matches_at(tc_str text, size_t at, tc_str word)
{
    for (size_t i = 0; i < word.len; i++)
        if (lower(text.ptr[at + i]) != lower(word.ptr[i]))
            return false;
    return true;
}

bool tc_word_in(tc_str word, const char *list)
{
    for (tc_str listed; word.len && next_word(&list, &listed);)
        if (tc_str_equal(word, listed))
            return true;
    return false;
}

bool tc_mentions(tc_str text, const char *list)
{
    for (tc_str word; next_word(&list, &word);)
        for (size_t at = 0; at + word.len <= text.len; at++)
            if (matches_at(text, at, word))
                return true;
    return false;
}

bool tc_ends_in(tc_str text, const char *list)
{
    for (tc_str word; next_word(&list, &word);)
        if (word.len <= text.len && matches_at(text, text.len - word.len, word))
            return true;
    return false;
}

bool tc_spells(tc_str word, tc_str other)
{
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < word.len && word.ptr[i] == '_')
            i++;
        while (j < other.len && other.ptr[j] == '_')
            j++;
        if (i == word.len || j == other.len)
            return i == word.len && j == other.len;
        if (lower(word.ptr[i]) != lower(other.ptr[j]))
            return false;
    }
}

bool tc_names_tool_maker(tc_str name)
{
    if (tc_mentions(name, "call invoke exec error result response unregister remove delete find "
                          "expect assert") ||
        tc_ends_in(tc_str_slice(name, 0, 3), "get run use log has") ||
        tc_word_in(name, "trackTool traceTool recordTool track_tool trace_tool record_tool") ||
        tc_ends_in(name, "toolset toolkit toolbox group category"))
        return false;
    return tc_ends_in(name, "tool tooldef tooldefinition tool_definition toolconfig toolspec "
                            "tool_spec toolhandler tool_handler tooltask toolschema toolinfo") ||
           (tc_mentions(name, "tool") &&
            tc_ends_in(tc_str_slice(name, 0, 3), "reg def cre add mak bui new"));
}
