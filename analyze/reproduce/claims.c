#include "analyze/reproduce/claims.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/io/assets.h"
#include "base/io/reader.h"
#include "base/io/yaml_tree.h"
#include "scanner/definition/fields.h"

#define BUILTIN_FOLDER "data/claims/"

enum { MAX_CLAIMS = 200, MAX_STATED_COUNT = 1000000000 };

static const char *const figure_names[] = {"gated",
                                           "annotated",
                                           "behind-authentication",
                                           "money-dropped",
                                           "money-names-on-one-server",
                                           "money-names",
                                           "money-servers",
                                           "money-names-for-80",
                                           NULL};

const char *tc_figure_name(tc_figure figure)
{
    return figure_names[figure];
}

const char *tc_edition_name(size_t edition)
{
    return edition == TC_PUBLISHED ? "published" : "corrected";
}

static const tc_yaml *member(const tc_yaml *map, const char *key)
{
    const tc_yaml *value = tc_yaml_get(map, key);

    return tc_yaml_is_null(value) ? NULL : value;
}

/* Both lists end with NULL. */
static tc_status check_members(const tc_yaml *map, const char *const *known,
                               const char *const *required, const char *what, tc_error *err)
{
    tc_status status = tc_yaml_check_keys(map, known, what, err);

    for (; status == TC_OK && *required; required++)
        if (!member(map, *required))
            return tc_yaml_fail(err, map, "%s needs '%s'", what, *required);
    return status;
}

/* Each of these leaves *out as it is when the key is missing. */
static tc_status read_text(const char **out, const tc_yaml *map, const char *key, tc_error *err)
{
    const tc_yaml *value = member(map, key);

    if (!value)
        return TC_OK;
    *out = value->text.ptr;
    return tc_yaml_expect(value, TC_YAML_TEXT, key, err);
}

static tc_status read_choice(size_t *out, const tc_yaml *map, const char *key,
                             const char *const *names, tc_error *err)
{
    return member(map, key) ? tc_yaml_choice(out, member(map, key), names, key, err) : TC_OK;
}

static tc_status read_number(double *out, const tc_yaml *map, const char *key, double most,
                             tc_error *err)
{
    const char *text = NULL;
    char *end;

    if (read_text(&text, map, key, err) != TC_OK)
        return TC_EINPUT;
    if (!text)
        return TC_OK;
    *out = strtod(text, &end);
    if (end == text || *end || !(*out >= 0 && *out <= most) ||
        (most > 1 && *out != (double)(size_t)*out))
        return tc_yaml_fail(err, member(map, key), "'%s' must be a %s from 0 to %.0f", key,
                            most > 1 ? "whole number" : "fraction", most);
    return TC_OK;
}

static tc_status read_stated(tc_stated *out, const tc_yaml *node, tc_figure figure, tc_error *err)
{
    static const char *const keys[] = {"count", "of", "share", NULL};
    double count = -1, of = -1, share = -1;

    if (!node)
        return TC_OK;
    if (tc_yaml_check_keys(node, keys, "a figure", err) != TC_OK ||
        read_number(&count, node, "count", MAX_STATED_COUNT, err) != TC_OK ||
        read_number(&of, node, "of", MAX_STATED_COUNT, err) != TC_OK ||
        read_number(&share, node, "share", 1, err) != TC_OK)
        return TC_EINPUT;
    if (tc_figure_is_count(figure) && count >= 0 && of < 0 && share < 0)
        *out = (tc_stated){true, (size_t)count, 0, 0};
    else if (tc_figure_is_count(figure))
        return tc_yaml_fail(err, node, "%s is a count: give 'count' alone", tc_figure_name(figure));
    else if (count >= 0 && of > 0 && count <= of && share < 0)
        *out = (tc_stated){true, (size_t)count, (size_t)of, count / of};
    else if (count < 0 && of < 0 && share >= 0)
        *out = (tc_stated){true, 0, 0, share};
    else
        return tc_yaml_fail(err, node,
                            "give 'count' and an 'of' that is no less, or 'share' alone");
    return TC_OK;
}

static tc_status read_fields(tc_fields *out, const tc_yaml *list, tc_error *err)
{
    for (const tc_yaml *name = tc_yaml_items(list); name; name = tc_yaml_next(list, name)) {
        tc_fields fields = 0;

        if (tc_yaml_expect(name, TC_YAML_TEXT, "a field", err) != TC_OK)
            return TC_EINPUT;
        if (tc_fields_parse(&fields, name->text, err) != TC_OK) {
            tc_yaml_place(err, name);
            return TC_EINPUT;
        }
        *out |= fields;
    }
    return TC_OK;
}

/* A path starts from the folder of the file that names it. */
static tc_status read_rules(tc_claim *claim, const tc_yaml *node, tc_error *err)
{
    const char *name = NULL, *slash = strrchr(node->file, '/');
    tc_rules *rules = NULL;
    tc_buf path = {0};
    tc_status status = read_text(&name, node, "rules", err);

    if (status != TC_OK || (claim->figure != TC_FIGURE_GATED && !name))
        return status;
    if (claim->figure != TC_FIGURE_GATED)
        return tc_yaml_fail(err, node, "only the figure 'gated' takes 'rules'");
    if (!name || !claim->fields)
        return tc_yaml_fail(err, node, "the figure 'gated' needs 'rules' and 'fields'");
    if (slash && *name != '/' && !tc_rules_is_builtin(name))
        tc_buf_add(&path, node->file, (size_t)(slash - node->file) + 1);
    tc_buf_puts(&path, name);
    if ((status = tc_buf_status(&path, err)) == TC_OK &&
        (status = tc_rules_load(&rules, path.data, err)) != TC_OK)
        tc_yaml_place(err, member(node, "rules"));
    tc_buf_free(&path);
    return status == TC_OK ? tc_detector_of_pack(&claim->detector, rules, err) : status;
}

static tc_status read_claim(tc_claim *claim, const tc_yaml *node, tc_error *err)
{
    static const char *const keys[] = {"id",        "title",   "figure", "unit",
                                       "rules",     "fail_on", "fields", "published",
                                       "corrected", "note",    NULL};
    static const char *const required[] = {"id", "title", "figure", "unit", "published", NULL};
    static const char *const units[] = {"server", "file", NULL};
    static const char *const severities[] = {"info", "low", "medium", "high", "critical", NULL};
    size_t figure = 0, unit = 0, fail_on = TC_HIGH;

    if (check_members(node, keys, required, "a claim", err) != TC_OK ||
        read_text(&claim->id, node, "id", err) != TC_OK ||
        read_text(&claim->title, node, "title", err) != TC_OK ||
        read_text(&claim->note, node, "note", err) != TC_OK ||
        read_choice(&figure, node, "figure", figure_names, err) != TC_OK ||
        read_choice(&unit, node, "unit", units, err) != TC_OK ||
        read_choice(&fail_on, node, "fail_on", severities, err) != TC_OK ||
        read_fields(&claim->fields, member(node, "fields"), err) != TC_OK)
        return TC_EINPUT;
    claim->figure = (tc_figure)figure;
    claim->unit = (tc_unit)unit;
    claim->fail_on = (tc_severity)fail_on;
    for (size_t i = 0; i < TC_EDITIONS; i++)
        if (read_stated(&claim->stated[i], member(node, tc_edition_name(i)), claim->figure, err) !=
            TC_OK)
            return TC_EINPUT;
    return read_rules(claim, node, err);
}

static tc_status read_claims(tc_study *study, const tc_yaml *list, tc_arena *arena, tc_error *err)
{
    if (tc_yaml_expect(list, TC_YAML_LIST, "'claims'", err) != TC_OK)
        return TC_EINPUT;
    if (list->count == 0 || list->count > MAX_CLAIMS)
        return tc_yaml_fail(err, list, "a study has 1 to %d claims", MAX_CLAIMS);
    if (!(study->claims = tc_arena_alloc(arena, list->count * sizeof *study->claims)))
        return tc_fail_memory(err);
    for (const tc_yaml *node = tc_yaml_items(list); node; node = tc_yaml_next(list, node)) {
        tc_claim *claim = &study->claims[study->count++];
        tc_status status = read_claim(claim, node, err);

        if (status != TC_OK)
            return status;
        for (const tc_claim *earlier = study->claims; earlier < claim; earlier++)
            if (strcmp(earlier->id, claim->id) == 0)
                return tc_yaml_fail(err, node, "two claims have the id '%s'", claim->id);
    }
    return TC_OK;
}

static tc_status add_study(tc_studies *studies, tc_str text, const char *file, tc_error *err)
{
    static const char *const keys[] = {"id", "title", "credit", "note", "claims", NULL};
    static const char *const required[] = {"id", "title", "credit", "claims", NULL};
    const tc_yaml *node = NULL;
    tc_status status = tc_yaml_parse(&node, text, file, &studies->arena, err);
    tc_study *study;

    if (status != TC_OK)
        return status;
    if (!TC_RESERVE(studies->items, studies->cap, studies->count + 1))
        return tc_fail_memory(err);
    study = &studies->items[studies->count++];
    *study = (tc_study){.id = ""};
    if (check_members(node, keys, required, "a study", err) != TC_OK ||
        read_text(&study->id, node, "id", err) != TC_OK ||
        read_text(&study->title, node, "title", err) != TC_OK ||
        read_text(&study->credit, node, "credit", err) != TC_OK ||
        read_text(&study->note, node, "note", err) != TC_OK)
        return TC_EINPUT;
    for (const tc_study *earlier = studies->items; earlier < study; earlier++)
        if (strcmp(earlier->id, study->id) == 0)
            return tc_yaml_fail(err, node, "another study has the id '%s'", study->id);
    return read_claims(study, member(node, "claims"), &studies->arena, err);
}

tc_status tc_studies_add_builtin(tc_studies *studies, tc_error *err)
{
    tc_status status = TC_OK;

    for (const tc_asset *asset = tc_assets; status == TC_OK && asset->path; asset++)
        if (tc_str_starts(tc_str_of(asset->path), BUILTIN_FOLDER))
            status = add_study(studies, (tc_str){asset->text, asset->len}, asset->path, err);
    return status;
}

tc_status tc_studies_add_file(tc_studies *studies, const char *path, tc_error *err)
{
    tc_buf text = {0};
    tc_status status = tc_read_text(&text, path, err);

    if (status == TC_OK)
        status = add_study(studies, tc_buf_str(&text), path, err);
    tc_buf_free(&text);
    return status;
}

static void free_study(const tc_study *study)
{
    for (size_t i = 0; i < study->count; i++)
        tc_detector_free(study->claims[i].detector);
}

tc_status tc_studies_keep(tc_studies *studies, const char *id, tc_error *err)
{
    tc_buf ids = {0};
    size_t kept = 0;

    for (size_t i = 0; i < studies->count; i++) {
        tc_buf_printf(&ids, "%s%s", i ? ", " : "", studies->items[i].id);
        if (strcmp(studies->items[i].id, id) == 0)
            studies->items[kept++] = studies->items[i];
        else
            free_study(&studies->items[i]);
    }
    if ((studies->count = kept) == 0)
        tc_error_set(err, "no study is called '%s'; there are: %s", id, tc_buf_text(&ids));
    tc_buf_free(&ids);
    return kept ? TC_OK : TC_EINPUT;
}

void tc_studies_free(tc_studies *studies)
{
    for (size_t i = 0; i < studies->count; i++)
        free_study(&studies->items[i]);
    free(studies->items);
    tc_arena_free(&studies->arena);
    *studies = (tc_studies){0};
}
