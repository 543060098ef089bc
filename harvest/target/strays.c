/* Text that a model may be shown, though it is in none of a target's definitions. */
#include "base/text.h"
#include "harvest/extract/core/words.h"
#include "harvest/target/loader.h"
#include "scanner/definition/dialect.h"

/* The members of a listing that are read as such. */
#define LISTED "tools functions prompts resources resourceTemplates resource_templates instructions"

typedef struct {
    const tc_target *target;
    json_t *strays;
    tc_buf location;
} walk;

static void keep(walk *w, tc_str text, const json_t *node)
{
    if (tc_text_is_prose(text))
        w->strays = tc_json_push(
            w->strays,
            json_pack("{s:o, s:I, s:o, s:o}", "file", tc_json_text(w->target->name), "line",
                      (json_int_t)tc_json_places_find(&w->target->document, node).line, "location",
                      tc_json_string_or_empty(tc_buf_str(&w->location)), "text",
                      tc_json_string(text)));
}

typedef enum {
    IN_LISTING, /* an object whose lists have been read */
    IN_DATA,    /* what does not look like a tool, in a file that was only met */
    IN_TEXT,    /* anything else: all of it is kept */
} context;

static bool looks_like_tool(const json_t *value)
{
    return json_is_string(json_object_get(value, "name")) &&
           (json_object_get(value, "parameters") || json_object_get(value, "inputSchema") ||
            json_object_get(value, "input_schema"));
}

static void walk_value(walk *w, const json_t *value, context inside);

static void walk_member(walk *w, const json_t *object, tc_str key, const json_t *member,
                        context inside)
{
    const size_t mark = w->location.len;
    const bool read = tc_word_in(key, LISTED) ||
                      (tc_str_is(key, "description") && json_object_get(object, "name"));

    if (inside == IN_LISTING && read)
        return;
    if (inside == IN_LISTING ? !tc_word_in(key, "result toolConfig")
                             : tc_word_in(key, "tools inputSchema input_schema"))
        inside = IN_TEXT;
    tc_buf_puts(&w->location, mark > 0 ? "." : "");
    tc_buf_put(&w->location, mark + key.len <= TC_CONFIG_MAX_NAME ? key : TC_STR(""));
    if (inside == IN_TEXT)
        keep(w, key, member);
    walk_value(w, member, inside);
    tc_buf_truncate(&w->location, mark);
}

static void walk_value(walk *w, const json_t *value, context inside)
{
    if (inside == IN_LISTING && tc_is_tool(value, false))
        return;
    if (inside == IN_DATA && looks_like_tool(value))
        inside = IN_TEXT;
    if (inside == IN_TEXT)
        keep(w, tc_json_str(value), value);
    for (size_t i = 0; inside != IN_LISTING && i < json_array_size(value); i++)
        walk_value(w, json_array_get(value, i), inside);
    tc_json_each_member(key, member, value)
        walk_member(w, value, key, member, inside);
}

static json_t *strays_of(tc_targets *list)
{
    return list->strays ? list->strays : json_array();
}

tc_status tc_load_strays_of_file(tc_loader *loader, tc_error *err)
{
    const tc_target *target = loader->target;
    const json_t *root = target->document.root;
    walk w = {target, strays_of(loader->list)};
    bool failed;

    /* All of a configuration is reviewed, and a corpus line's other members reach no model. */
    if (!target->is_config && !json_object_get(root, "qualified_name"))
        walk_value(&w, root, target->snapshot_count > 0 ? IN_LISTING : IN_DATA);
    failed = !(loader->list->strays = w.strays) || w.location.failed;
    tc_buf_free(&w.location);
    return failed ? tc_fail_memory(err) : TC_OK;
}

static json_t *add_of_source(json_t *strays, const tc_target *target, const tc_subject *subject,
                             const json_t *provenance)
{
    tc_buf file = {0};

    tc_buf_printf(&file, "%s%s", target->path, subject->path ? subject->path : "");
    tc_json_each(stray, json_object_get(provenance, "strays"))
        strays = tc_json_push(strays, tc_json_with(json_incref(stray), "file",
                                                   file.failed ? NULL : tc_json_text(file.data)));
    tc_buf_free(&file);
    return strays;
}

/* Some clients pass on what a server says of itself. */
static json_t *add_of_server(json_t *strays, const tc_target *target, const tc_subject *subject,
                             const json_t *provenance)
{
    static const char *const places[] = {"serverInfo.name", "serverInfo.title",
                                         "serverInfo.description"};

    for (size_t i = 0; i < TC_COUNT(places); i++) {
        json_t *text =
            json_object_get(json_object_get(provenance, "server_info"), strchr(places[i], '.') + 1);

        if (tc_text_is_prose(tc_json_str(text)))
            strays = tc_json_push(
                strays,
                json_pack("{s:o, s:o, s:o*, s:s, s:O}", "target", tc_json_text(target->name),
                          "server", tc_json_text(tc_target_server_name(target, subject)), "file",
                          target->path ? tc_json_text(target->path) : NULL, "location", places[i],
                          "text", text));
    }
    return strays;
}

static tc_status add_of_subject(tc_loader *loader, const tc_subject *subject, tc_error *err)
{
    const tc_target *target = loader->target;
    json_t *provenance = NULL;
    tc_status status = tc_json_parse(&provenance, tc_str_of(subject->provenance), 0, NULL, err);

    loader->list->strays = (target->kind == TC_TARGET_LIVE ? add_of_server : add_of_source)(
        strays_of(loader->list), target, subject, provenance);
    json_decref(provenance);
    return loader->list->strays ? status : tc_fail_memory(err);
}

tc_status tc_load_strays_of_snapshot(tc_loader *loader, int64_t snapshot, tc_error *err)
{
    tc_arena arena = {0};
    tc_cursor *cursor = NULL;
    const tc_subject *subject;
    tc_status status = tc_cursor_open(&cursor, loader->list->store, snapshot, NULL, err);

    while (status == TC_OK && (status = tc_cursor_next(cursor, &subject, &arena, err)) == TC_OK &&
           subject) {
        if (subject->provenance)
            status = add_of_subject(loader, subject, err);
        tc_arena_reset(&arena);
    }
    tc_cursor_close(cursor);
    tc_arena_free(&arena);
    return status;
}

typedef struct {
    tc_secrets *known;
    tc_str text;
} learner;

static void learn(const tc_secret *secret, void *learning)
{
    const learner *l = learning;

    if (secret->grade == TC_SECRET_CERTAIN)
        tc_secrets_add(l->known, tc_str_slice(l->text, secret->start, secret->end));
}

void tc_learn_secrets_of_strays(tc_targets *list)
{
    tc_json_each(stray, list->strays) {
        learner l = {&list->secrets, tc_json_get_str(stray, "text")};

        /* A server does not get to choose what is masked. */
        if (!json_object_get(stray, "server"))
            tc_secrets_each(TC_STR(""), l.text, learn, &l);
    }
}
