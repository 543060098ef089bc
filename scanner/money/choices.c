#include "scanner/money/choices.h"

#include "base/text.h"

enum { MAX_LIST_BYTES = 2000, MAX_ITEM_BYTES = 32, MAX_GENERAL_NAME_TERMS = 4 };

/* A value is read by itself, as "withdraw", and then with the tool's name: "create" + "orders". */
tc_choice tc_study_choice(const tc_study *tool, tc_str value)
{
    tc_token tokens[TC_MAX_PARAMETER_TERMS + TC_MAX_NAME_TERMS];
    size_t count = tc_tokenize_name(tokens, TC_MAX_PARAMETER_TERMS, tool->lexicon, value);
    tc_choice choice;
    tc_reading reading;

    tc_reading_of_name(&reading, tokens, count);
    choice = (tc_choice){tc_find_meaning(tool, &reading).kind, reading.passive != NULL};
    for (size_t i = 0; i < count && !choice.kind && !choice.harmless; i++) /* "/v1/payouts" */
        if (tokens[i].saying)
            choice.kind = tc_meaning_of(tool, (tc_act){0},
                                        tokens[i].saying->says & tool->lexicon->conditional)
                              .kind;
    if (choice.kind || count != 1)
        return choice;
    choice.harmless |= (tokens[0].term->roles & TC_TERM_LOOKUP) != 0;
    for (size_t i = 0; i < tool->name_count && !choice.kind && !choice.harmless; i++) {
        tc_act act = {tokens, &tool->name[i]};

        choice.kind =
            tc_meaning_of(tool, act, act.verb->term->verb_of & act.object->term->object_of).kind;
    }
    return choice;
}

bool tc_is_selector(const tc_lexicon *lexicon, tc_str name)
{
    tc_token tokens[TC_MAX_PARAMETER_TERMS];
    size_t count = tc_tokenize_name(tokens, TC_COUNT(tokens), lexicon, name);

    return tc_find_role(tokens, count, TC_TERM_SELECTOR) != NULL;
}

static void offer(tc_choices *found, const tc_study *tool, tc_str value)
{
    tc_choice choice = tc_study_choice(tool, value);

    found->harmless |= !choice.kind && choice.harmless;
    if (choice.kind && !found->kind) {
        found->kind = choice.kind;
        found->value = value;
    }
}

/* "One of: list, get, refund". What is longer than a name is prose about the item before it. */
static void offer_listed(tc_choices *found, const tc_study *tool, tc_str list)
{
    if (list.len > MAX_LIST_BYTES)
        list.len = tc_utf8_floor(list, MAX_LIST_BYTES);
    for (size_t start = 0, at = 0; at <= list.len; at++) {
        if (at < list.len && !strchr(",:;|.\n", list.ptr[at]))
            continue;
        if (at - start <= MAX_ITEM_BYTES && !memchr(list.ptr + start, '(', at - start))
            offer(found, tool, tc_str_trim(tc_str_slice(list, start, at)));
        start = at + 1;
    }
}

tc_choices tc_find_choices(const tc_study *tool, const tc_tool *definition)
{
    const tc_token *end = tool->text + tool->text_count;
    tc_choices found = {0};
    bool selects = false;
    tc_segment segment;

    /* An enum, and the description that may stand for one, follow their parameter's name. */
    for (tc_segments it = definition ? tc_tool_segments(definition) : (tc_segments){0};
         definition && tc_segments_next(&it, &segment);) {
        if (segment.field != TC_FIELD_INPUT_SCHEMA)
            continue;
        if (segment.role == TC_ROLE_PARAMETER || segment.role == TC_ROLE_KEY)
            selects = tc_is_selector(tool->lexicon, segment.text);
        else if (selects && segment.role == TC_ROLE_ENUM)
            offer(&found, tool, segment.text);
        else if (selects && segment.role == TC_ROLE_DESCRIPTION &&
                 tc_str_contains(segment.text, ","))
            offer_listed(&found, tool, segment.text);
    }
    /* A long name has chosen one of the operations that a shared description lists. */
    for (const tc_token *at = tool->text;
         at + 1 < end && tool->name_count <= MAX_GENERAL_NAME_TERMS; at++) {
        if (at->term->roles & TC_TERM_SELECTOR && at->term->plural &&
            at->source.ptr[at->source.len] == ':') {
            const tc_str last = end[-1].source;

            offer_listed(
                &found, tool,
                (tc_str){at[1].source.ptr, (size_t)(last.ptr + last.len - at[1].source.ptr)});
            break; /* "Supported actions: ..." */
        }
    }
    return found;
}

/* Whether a line ends as "Supported actions:" does. */
static bool heads_operations(const tc_lexicon *lexicon, tc_str line)
{
    const char *blank;

    if (!line.ptr || !tc_str_ends(line, ":"))
        return false;
    blank = memrchr(line.ptr, ' ', line.len);
    return tc_is_selector(lexicon,
                          tc_str_slice(line, blank ? (size_t)(blank - line.ptr) : 0, line.len));
}

/* The length of the longest of "open | close" that is the end of the name, after a separator. */
static size_t label_in_name(tc_str labels, tc_str name)
{
    size_t longest = 0;

    for (size_t start = 0, at = 0; at <= labels.len; at++) {
        if (at < labels.len && labels.ptr[at] != '|')
            continue;

        tc_str label = tc_str_trim(tc_str_slice(labels, start, at));

        if (label.len > longest && label.len < name.len &&
            strchr("_-.", name.ptr[name.len - label.len - 1]) &&
            tc_str_equal(label, tc_str_slice(name, name.len - label.len, name.len)))
            longest = label.len;
        start = at + 1;
    }
    return longest;
}

tc_str tc_own_operation(const tc_lexicon *lexicon, tc_str name, tc_str description)
{
    tc_str own = description, heading = {0};
    size_t longest = 0;

    for (size_t start = 0, end; start < description.len; start = end + 1) {
        const char *feed = memchr(description.ptr + start, '\n', description.len - start);
        const char *colon;
        size_t len;
        tc_str line;

        end = feed ? (size_t)(feed - description.ptr) : description.len;
        line = tc_str_trim(tc_str_slice(description, start, end));
        if (!tc_str_starts(line, "- ") && !tc_str_starts(line, "* ")) {
            heading = line.len > 0 ? line : heading;
        } else if ((colon = memchr(line.ptr, ':', line.len))) {
            size_t cut = (size_t)(colon - line.ptr);

            len = label_in_name(tc_str_slice(line, 2, cut), name);
            if (len > longest && heads_operations(lexicon, heading)) {
                longest = len;
                own = tc_str_slice(line, cut + 1, line.len);
            }
        }
    }
    return own;
}
