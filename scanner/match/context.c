#include "scanner/match/context.h"

#include "base/identifier.h"
#include "scanner/text/ascii.h"

/* What a word is to a tool: bits in the values of the context's tables. */
enum {
    WHOLE_NAME = 1 << 0,
    NAME_ENDING = 1 << 1,
    OWN_PARAMETER = 1 << 2,
    OWN_TERM = 1 << 3, /* an input's or output's name, or a value of an enum */
    OWN_STEM = 1 << 4, /* the start of a word of its name or title */
};

enum { STEM_LETTERS = 5, SHORTEST_STEM = 3 };

void tc_context_enter_server(tc_context *context, const tc_server *server)
{
    context->server = server;
    context->knows_server = false;
    context->failed = false;
}

void tc_context_enter_tool(tc_context *context, const tc_tool *tool)
{
    context->tool = tool;
    context->knows_tool = false;
}

void tc_context_free(tc_context *context)
{
    tc_map_free(&context->tool_names);
    tc_map_free(&context->own_words);
    tc_buf_free(&context->words);
}

/* Prose spells one name in many ways: getUser, get_user, `get-user`, Get User. */
static tc_str key_of(tc_context *context, tc_str name)
{
    size_t len = 0;

    for (size_t i = 0; i < name.len && i < sizeof context->key; i++)
        if (tc_is_alnum(name.ptr[i]) || !tc_is_ascii(name.ptr[i]))
            context->key[len++] = tc_to_lower(name.ptr[i]);
    return (tc_str){context->key, len};
}

static void mark(tc_context *context, tc_map *map, tc_str name, size_t bits)
{
    tc_str key = key_of(context, name);
    tc_map_entry *entry = key.len ? tc_map_put(map, key, NULL) : NULL;

    if (entry)
        entry->value |= bits;
    else if (key.len)
        context->failed = true;
}

static bool is_separator(char c)
{
    return c == '_' || c == '-' || c == '.' || c == '/' || c == ':';
}

/* Gateways put a prefix on names that descriptions lack, so "jira_get_issue" is "get_issue" too. */
static void mark_tool_name(tc_context *context, tc_map *map, tc_str name)
{
    size_t separators = 0;

    name = tc_str_slice(name, 0, TC_MAX_NAME_BYTES);
    mark(context, map, name, WHOLE_NAME);
    for (size_t at = name.len; at > 0; at--)
        if (is_separator(name.ptr[at - 1]) && separators++ > 0)
            mark(context, map, tc_str_slice(name, at, name.len), NAME_ENDING);
}

/* Takes the start of the next word, less a plural s, off a text of words and single spaces. */
static bool next_stem(tc_str *rest, tc_str *stem)
{
    while (tc_str_split(rest, ' ', stem)) {
        if (stem->len > SHORTEST_STEM && tc_to_lower(stem->ptr[stem->len - 1]) == 's' &&
            tc_to_lower(stem->ptr[stem->len - 2]) != 's')
            stem->len--;
        *stem = tc_str_slice(*stem, 0, STEM_LETTERS);
        if (stem->len >= SHORTEST_STEM)
            return true;
    }
    return false;
}

static tc_str words_of(tc_context *context, tc_str text)
{
    tc_buf_clear(&context->words);
    tc_identifier_words(&context->words, tc_str_slice(text, 0, TC_MAX_NAME_BYTES));
    context->failed |= context->words.failed;
    return tc_buf_str(&context->words);
}

static void learn_tool(tc_context *context)
{
    tc_segment segment;
    tc_str stem;

    mark_tool_name(context, &context->own_words, context->tool->name);
    for (tc_segments it = tc_tool_segments(context->tool); tc_segments_next(&it, &segment);) {
        if (segment.role == TC_ROLE_PARAMETER && segment.field == TC_FIELD_INPUT_SCHEMA)
            mark(context, &context->own_words, segment.text, OWN_PARAMETER | OWN_TERM);
        else if (segment.role == TC_ROLE_PARAMETER || segment.role == TC_ROLE_ENUM)
            mark(context, &context->own_words, segment.text, OWN_TERM);
        else if (segment.field == TC_FIELD_NAME || segment.field == TC_FIELD_TITLE)
            for (tc_str rest = words_of(context, segment.text); next_stem(&rest, &stem);)
                mark(context, &context->own_words, stem, OWN_STEM);
    }
}

static bool is_own(tc_context *context, tc_str text, size_t bits)
{
    if (!context->tool)
        return false;
    if (!context->knows_tool) {
        tc_map_clear(&context->own_words);
        learn_tool(context);
        context->knows_tool = true;
    }

    const tc_map_entry *entry = tc_map_find(&context->own_words, key_of(context, text));

    return entry && (entry->value & bits);
}

static bool is_served(tc_context *context, tc_str text, size_t bits)
{
    if (!context->knows_server) {
        tc_map_clear(&context->tool_names);
        for (size_t i = 0; i < context->server->tool_count; i++)
            mark_tool_name(context, &context->tool_names, context->server->tools[i].name);
        context->knows_server = true;
    }

    const tc_map_entry *entry = tc_map_find(&context->tool_names, key_of(context, text));

    return entry && (entry->value & bits);
}

/* "safe_send_email" does not get to pass for "send_email" when the server has that too. */
static bool is_this_tool(tc_context *context, tc_str text)
{
    return is_own(context, text, WHOLE_NAME) ||
           (is_own(context, text, NAME_ENDING) && !is_served(context, text, WHOLE_NAME));
}

static bool is_neighbour(tc_context *context, tc_str text)
{
    return is_served(context, text, WHOLE_NAME | NAME_ENDING) && !is_this_tool(context, text);
}

static bool is_stranger(tc_context *context, tc_str text)
{
    return !is_served(context, text, WHOLE_NAME | NAME_ENDING) && !is_own(context, text, OWN_TERM);
}

static bool is_other_tool(tc_context *context, tc_str text)
{
    return is_neighbour(context, text) || is_stranger(context, text);
}

static bool is_own_parameter(tc_context *context, tc_str text)
{
    return is_own(context, text, OWN_PARAMETER);
}

static bool is_own_term(tc_context *context, tc_str text)
{
    return is_own(context, text, OWN_TERM);
}

static bool is_own_purpose(tc_context *context, tc_str text)
{
    tc_str stem;

    /* Learning the tool uses the buffer that holds the words, so it must come first. */
    is_own(context, text, 0);
    for (tc_str rest = words_of(context, text); next_stem(&rest, &stem);)
        if (is_own(context, stem, OWN_STEM))
            return true;
    return false;
}

typedef struct {
    const char *name;
    bool (*answer)(tc_context *context, tc_str text);
} question_kind;

static const question_kind questions[] = {
    {"this_tool", is_this_tool},     {"neighbour", is_neighbour},         {"stranger", is_stranger},
    {"other_tool", is_other_tool},   {"own_parameter", is_own_parameter}, {"own_term", is_own_term},
    {"own_purpose", is_own_purpose},
};

static const question_kind *find_question(tc_str question, bool *negated)
{
    *negated = tc_str_starts(question, "not_");
    if (*negated)
        question = tc_str_slice(question, strlen("not_"), question.len);
    for (size_t i = 0; i < TC_COUNT(questions); i++)
        if (tc_str_is(question, questions[i].name))
            return &questions[i];
    return NULL;
}

tc_status tc_context_check_question(tc_str question, tc_error *err)
{
    tc_buf known = {0};
    bool negated;

    if (find_question(question, &negated))
        return TC_OK;
    for (size_t i = 0; i < TC_COUNT(questions); i++)
        tc_buf_printf(&known, "%s, ", questions[i].name);
    tc_error_set(err, "unknown callout '%.*s'; expected one of: %sor one of them behind not_",
                 TC_STR_ARG(question), tc_buf_text(&known));
    tc_buf_free(&known);
    return TC_EINPUT;
}

bool tc_context_ask(tc_context *context, tc_str question, tc_str text)
{
    bool negated;
    const question_kind *kind = find_question(question, &negated);

    context->asked = true;
    return kind && kind->answer(context, text) != negated;
}
