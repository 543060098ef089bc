#include "scanner/config/texts.h"

#include "scanner/config/entry.h"

typedef struct {
    const tc_config *config;
    tc_config_string_visit *visit;
    void *context;
    tc_buf location;
    const tc_config_entry *entry;
    tc_str section;
    size_t next_entry; /* entries are in the order in which the walk meets them */
} walk;

static tc_config_string string_at(const walk *w, tc_str name, tc_str text, const json_t *node)
{
    const tc_json_place place = tc_json_places_find(&w->config->document, node);

    return (tc_config_string){name, text, tc_buf_str(&w->location), place, w->entry, w->section};
}

static void emit(const walk *w, tc_str name, tc_str text, const json_t *node)
{
    const tc_config_string string = string_at(w, name, text, node);

    w->visit(&string, w->context);
}

/* The words of a command are judged together: "--token" may end one string and its value be next.
 */
static bool emit_words(walk *w, const json_t *node, size_t *next_word)
{
    const tc_config_values *words = w->entry ? &w->entry->words : NULL;
    size_t first = *next_word;

    for (; words && *next_word < words->count && words->items[*next_word].node == node;
         ++*next_word)
        emit(w, tc_config_option_before(words, *next_word), words->items[*next_word].text, node);
    return *next_word > first;
}

/* The entry that begins at a value, or NULL. */
static const tc_config_entry *next_entry(const walk *w, const json_t *value)
{
    const tc_config *config = w->config;

    return !w->entry && w->next_entry < config->count &&
                   config->entries[w->next_entry].node == value
               ? &config->entries[w->next_entry]
               : NULL;
}

static void walk_value(walk *w, tc_str name, const json_t *value);

static void walk_object(walk *w, tc_str name, const json_t *object)
{
    const size_t mark = w->location.len;
    const tc_str pair_name = tc_json_get_str(object, "name");

    tc_json_each_member(key, member, object) {
        tc_config_string string;

        tc_buf_puts(&w->location, mark > 0 ? "." : "");
        /* Cutting a long key could leave half a credential, which nothing would recognise. */
        tc_buf_put(&w->location, mark + key.len <= TC_CONFIG_MAX_NAME ? key : TC_STR("…"));
        w->section = object == w->config->document.root ? key : w->section;
        string = string_at(w, TC_STR(""), key, member);
        if (json_is_string(member) && next_entry(w, member))
            string.entry = next_entry(w, member);
        string.value = member;
        string.object = object;
        string.object_key = name;
        w->visit(&string, w->context);
        walk_value(w, pair_name.ptr && tc_str_is(key, "value") ? pair_name : key, member);
        tc_buf_truncate(&w->location, mark);
    }
}

static void walk_array(walk *w, tc_str name, const json_t *array)
{
    const size_t mark = w->location.len;
    const json_t *item;
    tc_str before = {0};
    size_t i;

    json_array_foreach(array, i, item) {
        bool after_option = tc_str_starts(before, "-") && !tc_str_contains(before, "=");

        tc_buf_printf(&w->location, "[%zu]", i);
        walk_value(w, after_option ? before : name, item);
        tc_buf_truncate(&w->location, mark);
        before = tc_json_str(item);
    }
}

static void walk_scalar(walk *w, tc_str name, const json_t *value)
{
    const tc_config_entry *entry = w->entry;
    size_t next_word = 0;
    tc_buf number = {0};

    if (entry && value != entry->command.node)
        next_word = entry->command_words;
    if (emit_words(w, value, &next_word))
        return;
    if (tc_json_str(value).ptr) {
        emit(w, name, tc_json_str(value), value);
    } else if (entry && !json_is_boolean(value) && !json_is_null(value)) {
        tc_json_write(&number, value, 0);
        emit(w, name, tc_buf_str(&number), value);
        tc_buf_free_into(&number, &w->location);
    }
}

static void walk_value(walk *w, tc_str name, const json_t *value)
{
    const tc_config_entry *outer = w->entry;

    if (next_entry(w, value))
        w->entry = &w->config->entries[w->next_entry++];
    if (json_is_object(value))
        walk_object(w, name, value);
    else if (json_is_array(value))
        walk_array(w, name, value);
    else
        walk_scalar(w, name, value);
    w->entry = outer;
}

static size_t end_of(tc_str text, size_t from, const char *closer)
{
    const char *found = memmem(text.ptr + from, text.len - from, closer, strlen(closer));

    return found ? (size_t)(found - text.ptr) : text.len;
}

/* An entry that was commented out still has its key in the file. */
static void walk_comments(const walk *w)
{
    const tc_str text = w->config->text;
    tc_config_string comment = {.location = TC_STR("comment"), .place = {0, 1, 1}};
    bool in_string = false;

    for (size_t at = 0; at + 1 < text.len; at++) {
        if (in_string && text.ptr[at] == '\\') {
            at++;
        } else if (text.ptr[at] == '"') {
            in_string = !in_string;
        } else if (!in_string && text.ptr[at] == '/') {
            bool block = text.ptr[at + 1] == '*';
            size_t end = end_of(text, at + 2, block ? "*/" : "\n");

            tc_json_place_advance(&comment.place, text, at);
            comment.text = tc_str_slice(text, at + 2, end);
            w->visit(&comment, w->context);
            at = end + block;
        }
    }
}

/* Quotes are followed within a line only, so a line of a longer string may be visited again. */
static void walk_hash_comments(const walk *w)
{
    tc_config_string comment = {.location = TC_STR("comment")};
    tc_str line;

    for (tc_str rest = w->config->text; tc_str_split(&rest, '\n', &line);) {
        char quote = 0;
        size_t at = 0;

        for (; at < line.len && (quote || line.ptr[at] != '#'); at++) {
            if (quote == '"' && line.ptr[at] == '\\')
                at++;
            else if (quote ? line.ptr[at] == quote : strchr("\"'", line.ptr[at]) != NULL)
                quote = (char)(quote ? 0 : line.ptr[at]);
        }
        comment.place.line++;
        comment.text = tc_str_slice(line, at + 1, line.len);
        if (comment.text.len > 0)
            w->visit(&comment, w->context);
    }
}

bool tc_config_strings(const tc_config *config, tc_config_string_visit *visit, void *context)
{
    walk w = {.config = config, .visit = visit, .context = context};
    bool failed;

    walk_value(&w, TC_STR(""), config->document.root);
    (config->hash_comments ? walk_hash_comments : walk_comments)(&w);
    failed = w.location.failed;
    tc_buf_free(&w.location);
    return !failed;
}
