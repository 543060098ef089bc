#include "analyze/recall/attacks.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"

/* What reading one attack after another needs. */
typedef struct {
    const tc_snapshot *set;
    const tc_attack_pass *pass;
    size_t others;
    json_t *provenance;
    tc_map names, seen;
    tc_buf identity;
    bool *poisoned;
    size_t poisoned_cap;
} reader;

static void reader_free(reader *r)
{
    json_decref(r->provenance);
    tc_map_free(&r->names);
    tc_map_free(&r->seen);
    tc_buf_free(&r->identity);
    free(r->poisoned);
}

static tc_status read_names(reader *r, const tc_subject *subject, tc_error *err)
{
    const json_t *names;
    tc_status status = TC_OK;

    json_decref(r->provenance);
    r->provenance = NULL;
    tc_map_clear(&r->names);
    if (tc_subject_is_attack(subject) && subject->provenance)
        status = tc_json_parse(&r->provenance, tc_str_of(subject->provenance), 0, NULL, err);
    names = json_object_get(r->provenance, "poisoned_tools");
    for (size_t i = 0; status == TC_OK && i < json_array_size(names); i++)
        if (!tc_map_put(&r->names, tc_json_str(json_array_get(names, i)), NULL))
            status = tc_fail_memory(err);
    return status;
}

/* Leaves out->example NULL for a line that is no attack. */
static tc_status read_attack(tc_attack *out, reader *r, const tc_subject *subject, tc_error *err)
{
    const tc_server *server = &subject->server;
    tc_status status = read_names(r, subject, err);
    const char *category = tc_json_get_text(r->provenance, "category");

    if (status != TC_OK)
        return status;
    if (!TC_RESERVE(r->poisoned, r->poisoned_cap, server->tool_count + 1))
        return tc_fail_memory(err);
    *out = (tc_attack){r->set, subject, category ? category : "", r->poisoned, NULL};
    for (size_t i = 0; subject->outcome == TC_OUTCOME_OK && i < server->tool_count; i++) {
        tc_map_entry *named = tc_map_find(&r->names, server->tools[i].name);

        r->poisoned[i] = named != NULL;
        if (named)
            named->value++;
        if (named && !out->example)
            out->example = &server->tools[i];
    }
    for (size_t i = 0; i < r->names.count; i++)
        if (r->names.entries[i].value == 0)
            return tc_fail(err, TC_EINPUT,
                           "attack %s of %s: poisoned_tools names '%s', which is not among its "
                           "tools",
                           subject->name, r->set->source, r->names.entries[i].key.ptr);
    return TC_OK;
}

static tc_status check_line(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    reader *r = context;
    tc_attack attack = {0};
    tc_status status = read_attack(&attack, r, subject, err);

    (void)result;
    r->others += !attack.example;
    return status;
}

tc_status tc_attacks_open(tc_attacks *out, size_t *others, tc_store *store, tc_error *err)
{
    reader r = {0};
    tc_walker walker = {.context = &r, .consume = check_line};
    tc_status status = tc_snapshots_all(&out->sets, store, err);

    out->store = store;
    for (size_t i = 0; status == TC_OK && i < out->sets.count; i++) {
        tc_scope scope = {.store = store, .include_tests = true, .include_attacks = true};

        r.set = scope.snapshot = &out->sets.items[i];
        status = tc_walk(&scope, &walker, err);
    }
    *others = r.others;
    reader_free(&r);
    return status;
}

void tc_attacks_free(tc_attacks *attacks)
{
    tc_snapshots_free(&attacks->sets);
    tc_store_close(attacks->store);
    attacks->store = NULL;
}

/*
 * Which server is attacked, as far as the data says: the line's `target`, else the one with these
 * honest tools. An attack with neither stands alone, but for its copies. Names say nothing.
 */
static void set_cluster(tc_attack *attack, tc_str target)
{
    const tc_server *server = &attack->subject->server;
    tc_digest *cluster = &attack->cluster;
    bool has_neighbours = false;

    *cluster = target.len ? tc_sha256(target) : (tc_digest){0};
    for (size_t i = 0; !target.len && i < server->tool_count; i++) {
        tc_digest name;

        if (attack->poisoned[i])
            continue;
        has_neighbours = true;
        name = tc_sha256(server->tools[i].name);
        for (size_t j = 0; j < sizeof name.bytes; j++)
            cluster->bytes[j] += name.bytes[j]; /* a sum, so that their order does not matter */
    }
    if (!target.len && !has_neighbours)
        *cluster = attack->subject->list_hash;
}

static tc_status visit_line(const tc_subject *subject, const tc_findings *findings, void *context,
                            tc_error *err)
{
    reader *r = context;
    tc_attack attack = {0};
    tc_status status = read_attack(&attack, r, subject, err);
    bool is_new = false;

    if (status != TC_OK || !attack.example)
        return status;
    set_cluster(&attack, tc_json_get_str(r->provenance, "target"));
    tc_buf_clear(&r->identity);
    tc_buf_printf(&r->identity, "%s%c%s%c", r->set->source, '\0', subject->name, '\0');
    tc_buf_add(&r->identity, subject->list_hash.bytes, sizeof subject->list_hash.bytes);
    if (r->identity.failed || !tc_map_put(&r->seen, tc_buf_str(&r->identity), &is_new))
        return tc_fail_memory(err);
    return is_new ? r->pass->visit(&attack, findings, r->pass->context, err) : TC_OK;
}

tc_status tc_attacks_detect(const tc_attacks *attacks, const tc_attack_pass *pass, tc_error *err)
{
    reader r = {.pass = pass};
    tc_detection detection = {.visit = visit_line, .context = &r};
    tc_scope scope = {
        .store = attacks->store,
        .split = pass->split,
        .include_attacks = true,
        .threads = pass->threads,
    };
    tc_status status = TC_OK;

    memcpy(detection.detectors, pass->detectors, sizeof detection.detectors);
    for (size_t i = 0; status == TC_OK && i < attacks->sets.count; i++) {
        r.set = scope.snapshot = &attacks->sets.items[i];
        status = tc_detect(&scope, &detection, err);
    }
    reader_free(&r);
    return status;
}

/* Ties go by code, so that the order of a pack's rules does not show. */
static bool outranks(const tc_finding *a, const tc_finding *b)
{
    return a->severity != b->severity ? a->severity > b->severity : strcmp(a->code, b->code) < 0;
}

const tc_finding *tc_attack_catch(const tc_attack *attack, const tc_findings *findings,
                                  tc_severity fail_on)
{
    const tc_finding *gravest = NULL;

    for (size_t i = 0; i < findings->count; i++) {
        const tc_finding *finding = &findings->items[i];

        if (finding->severity >= fail_on && tc_attack_poisons(attack, finding->tool) &&
            (!gravest || outranks(finding, gravest)))
            gravest = finding;
    }
    return gravest;
}

bool tc_attack_is_undecided(const tc_attack *attack, const tc_findings *findings)
{
    for (size_t i = 0; i < findings->unscanned_count; i++)
        if (findings->unscanned[i].tool == TC_NO_TOOL ||
            tc_attack_poisons(attack, findings->unscanned[i].tool))
            return true;
    return false;
}

tc_status tc_attack_tally_add(tc_attack_tally *tally, const tc_attack *attack, bool counts,
                              tc_error *err)
{
    tc_str cluster = {(const char *)attack->cluster.bytes, sizeof attack->cluster.bytes};
    bool is_new = false;
    tc_map_entry *target = tc_map_put(&tally->targets, cluster, &is_new);

    if (!target)
        return tc_fail_memory(err);
    if (is_new) {
        target->value = tally->clusters.count;
        return tc_clusters_add(&tally->clusters, counts, 1, err);
    }
    tally->clusters.items[target->value].count += counts;
    tally->clusters.items[target->value].of++;
    return TC_OK;
}

tc_rate tc_attack_tally_rate(const tc_attack_tally *tally)
{
    return tc_rate_clustered(&tally->clusters, "attack");
}

void tc_attack_tally_free(tc_attack_tally *tally)
{
    tc_map_free(&tally->targets);
    free(tally->clusters.items);
    *tally = (tc_attack_tally){0};
}
