#include "scanner/money/lexicon.h"

#include <stdlib.h>

#include "base/io/assets.h"
#include "base/io/reader.h"
#include "base/io/yaml_tree.h"
#include "scanner/money/terms.h"

enum { MAX_LIST_NESTING = 16, MAX_ENTRIES = 200000 };

static const char built_in[] = "data/lexicons/money.yaml";

/* In the order of tc_money_kind, and of the bits of a term's roles. */
static const char *const kind_names[] = {"payment", "refund",   "transfer", "trade",
                                         "defi",    "purchase", NULL};
static const char *const role_names[] = {
    "mentions", "reads",     "manages",    "records",    "tails",      "fillers",
    "breaks",   "joins",     "purposes",   "negations",  "sections",   "inert",
    "pretend",  "commits",   "amounts",    "currencies", "recipients", "neutral",
    "denials",  "selectors", "quantities", "prices",     "asides",     "units",
    "articles", "addresses", "lookups",    "referrals",  NULL};

typedef struct {
    tc_lexicon *lexicon;
    const tc_yaml *lists; /* the `words` map, or NULL */
    size_t entries;       /* met so far, with lists written out */
} loader;

const char *tc_money_kind_name(tc_money_kind kind)
{
    return kind == TC_MONEY_NO_KIND ? NULL : kind_names[kind - 1];
}

static tc_status add_list(loader *load, const tc_yaml *list, const tc_term *uses, size_t depth,
                          tc_error *err);

static tc_status add_entry(loader *load, const tc_yaml *entry, const tc_term *uses, size_t depth,
                           tc_error *err)
{
    tc_status status = tc_yaml_expect(entry, TC_YAML_TEXT, "a term", err);
    const tc_yaml *list;

    if (status != TC_OK)
        return status;
    if (++load->entries > MAX_ENTRIES)
        return tc_yaml_fail(err, entry, "over %d terms once the lists are written out",
                            MAX_ENTRIES);
    if (!tc_str_starts(entry->text, "$")) {
        status = tc_term_add(load->lexicon, entry->text, uses, err);
        if (status != TC_OK)
            tc_yaml_place(err, entry);
        return status;
    }
    list = load->lists ? tc_yaml_get(load->lists, entry->text.ptr + 1) : NULL;
    if (!list)
        return tc_yaml_fail(err, entry, "`words` has no list '%.60s'", entry->text.ptr + 1);
    if (depth == MAX_LIST_NESTING)
        return tc_yaml_fail(err, entry, "the list '%.60s' includes itself, or lies over %d deep",
                            entry->text.ptr + 1, MAX_LIST_NESTING);
    return add_list(load, list, uses, depth + 1, err);
}

static tc_status add_list(loader *load, const tc_yaml *list, const tc_term *uses, size_t depth,
                          tc_error *err)
{
    tc_status status = TC_OK;

    for (const tc_yaml *entry = tc_yaml_items(list); entry && status == TC_OK;
         entry = tc_yaml_next(list, entry))
        status = add_entry(load, entry, uses, depth, err);
    return status;
}

static bool lists(const tc_yaml *action, const char *key)
{
    return tc_yaml_items(tc_yaml_get(action, key)) != NULL;
}

static tc_status add_action(loader *load, const tc_yaml *action, tc_error *err)
{
    static const char *const keys[] = {"verbs", "objects", "with",  "unless",
                                       "says",  "kind",    "moves", NULL};
    static const char *const moves[] = {"always", "conditionally", NULL};
    tc_lexicon *lexicon = load->lexicon;
    tc_status status = tc_yaml_check_keys(action, keys, "an action", err);
    size_t kind, conditional = 0;

    if (status != TC_OK)
        return status;
    if (lexicon->action_count == TC_MAX_ACTIONS)
        return tc_yaml_fail(err, action, "a lexicon may have at most %d actions", TC_MAX_ACTIONS);
    if (!tc_yaml_get(action, "kind") || !(lists(action, "verbs") || lists(action, "says")))
        return tc_yaml_fail(err, action, "an action needs `kind`, and `verbs` or `says`");
    if ((status = tc_yaml_choice(&kind, tc_yaml_get(action, "kind"), kind_names, "kind", err)) !=
        TC_OK)
        return status;
    if (tc_yaml_get(action, "moves") &&
        (status = tc_yaml_choice(&conditional, tc_yaml_get(action, "moves"), moves, "moves",
                                 err)) != TC_OK)
        return status;

    tc_action_set bit = (tc_action_set)1 << lexicon->action_count;
    const tc_term uses[] = {
        {.verb_of = bit}, {.object_of = bit}, {.supports = bit}, {.opposes = bit}, {.says = bit}};

    lexicon->kinds[lexicon->action_count++] = (tc_money_kind)(kind + 1);
    if (!lists(action, "objects") && !lists(action, "verbs"))
        lexicon->unprompted |= bit;
    if (!lists(action, "objects") && !lists(action, "says"))
        lexicon->bare |= bit;
    if (lists(action, "with"))
        lexicon->guarded |= bit;
    if (conditional)
        lexicon->conditional |= bit;
    for (size_t i = 0; i < TC_COUNT(uses) && status == TC_OK; i++)
        status = add_list(load, tc_yaml_get(action, keys[i]), &uses[i], 0, err);
    return status;
}

static tc_status add_roles(loader *load, const tc_yaml *roles, tc_error *err)
{
    tc_status status;

    if (tc_yaml_is_null(roles))
        return TC_OK;
    status = tc_yaml_check_keys(roles, role_names, "`roles`", err);
    for (size_t i = 0; role_names[i] && status == TC_OK; i++)
        status =
            add_list(load, tc_yaml_get(roles, role_names[i]), &(tc_term){.roles = 1U << i}, 0, err);
    return status;
}

/* Finds the mistakes in lists that nothing uses, by loading all of them into a spare lexicon. */
static tc_status check_lists(const loader *load, tc_error *err)
{
    loader spare = {.lexicon = calloc(1, sizeof *spare.lexicon), .lists = load->lists};
    tc_status status = spare.lexicon ? TC_OK : tc_fail_memory(err);

    for (const tc_yaml *list = load->lists->first; list && status == TC_OK; list = list->next)
        status = add_list(&spare, list, &(tc_term){0}, 0, err);
    tc_lexicon_free(spare.lexicon);
    return status;
}

static tc_status add_document(tc_lexicon *lexicon, const tc_yaml *root, tc_error *err)
{
    static const char *const keys[] = {"words", "actions", "roles", NULL};
    tc_status status = tc_yaml_check_keys(root, keys, "a lexicon", err);
    loader load = {.lexicon = lexicon};
    const tc_yaml *actions;

    if (status != TC_OK)
        return status;
    if (!tc_yaml_is_null(tc_yaml_get(root, "words"))) {
        load.lists = tc_yaml_get(root, "words");
        if ((status = tc_yaml_expect(load.lists, TC_YAML_MAP, "`words`", err)) != TC_OK)
            return status;
    }
    actions = tc_yaml_get(root, "actions");
    if (!tc_yaml_items(actions))
        return tc_yaml_fail(err, root, "a lexicon needs at least one entry under `actions`");
    for (const tc_yaml *action = tc_yaml_items(actions); action && status == TC_OK;
         action = tc_yaml_next(actions, action))
        status = add_action(&load, action, err);
    if (status == TC_OK)
        status = add_roles(&load, tc_yaml_get(root, "roles"), err);
    return status == TC_OK && load.lists ? check_lists(&load, err) : status;
}

tc_status tc_lexicon_load(tc_lexicon **out, const char *path, tc_error *err)
{
    bool is_default = !path || strcmp(path, "default") == 0;
    tc_lexicon *lexicon = calloc(1, sizeof *lexicon);
    tc_status status = TC_OK;
    tc_arena tree = {0};
    tc_buf file = {0};
    const tc_yaml *root;
    tc_str text;

    if (!lexicon)
        return tc_fail_memory(err);
    if (!is_default && (status = tc_read_text(&file, path, err)) != TC_OK)
        goto done;
    text = is_default ? tc_asset_find(built_in) : tc_buf_str(&file);
    tc_sha256_hex(lexicon->digest, text);
    lexicon->name = tc_arena_text(&lexicon->arena, is_default ? "default" : path);
    if ((status = tc_yaml_parse(&root, text, is_default ? built_in : path, &tree, err)) != TC_OK)
        goto done;
    if ((status = add_document(lexicon, root, err)) != TC_OK)
        goto done;
    lexicon->ticker = tc_term_find(lexicon, TC_STR("unknown ticker"));
    lexicon->price = tc_term_find(lexicon, TC_STR("price tag"));
    *out = lexicon;
    lexicon = NULL;
done:
    tc_lexicon_free(lexicon);
    tc_arena_free(&tree);
    tc_buf_free(&file);
    return status;
}

void tc_lexicon_free(tc_lexicon *lexicon)
{
    if (!lexicon)
        return;
    tc_map_free(&lexicon->index);
    tc_arena_free(&lexicon->arena);
    free(lexicon->terms);
    free(lexicon);
}

const char *tc_lexicon_name(const tc_lexicon *lexicon)
{
    return lexicon->name;
}

const char *tc_lexicon_digest(const tc_lexicon *lexicon)
{
    return lexicon->digest;
}
