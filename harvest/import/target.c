/* The snapshots that an import fills: beginning them, adding to them, and finishing them. */

#include "base/array.h"
#include "base/json/json.h"
#include "base/secrets/address.h"
#include "base/text.h"
#include "harvest/import/importer.h"
#include "store/history.h"

void tc_import_warn(const tc_importer *importer, const char *format, ...)
{
    tc_buf message = {0};
    va_list args;

    va_start(args, format);
    tc_buf_vprintf(&message, format, args);
    va_end(args);
    if (importer->options->warn)
        importer->options->warn(tc_buf_text(&message), importer->options->context);
    tc_buf_free(&message);
}

static size_t stated_count(const json_t *stated, const char *key)
{
    json_int_t count = json_integer_value(json_object_get(stated, key));

    return count > 0 && count <= INT32_MAX ? (size_t)count : 0;
}

static tc_status add_stated_fields(tc_fields *fields, const json_t *stated, const char *key,
                                   tc_error *err)
{
    const json_t *names = json_object_get(stated, key);
    tc_fields more = 0;
    tc_status status = names ? tc_fields_from_json(&more, names, err) : TC_OK;

    *fields |= more;
    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "\"snapshot\".\"%s\"", key);
}

static tc_status begin_target(tc_importer *importer, const char *source, tc_unit unit,
                              const json_t *stated, tc_error *err)
{
    const tc_import_options *options = importer->options;
    const char *series = tc_import_text(&importer->scratch, tc_json_get_str(stated, "series"));
    tc_snapshot_spec spec = {
        .source = source,
        .series = options->series ? options->series : series,
        .unit = unit,
        .live = options->live || json_is_true(json_object_get(stated, "live")),
        .declared = options->supplies,
        .selected_on = options->selected_on,
    };
    tc_import_target target = {
        .shortfall = tc_import_text(&importer->lasting, tc_json_get_str(stated, "shortfall")),
        .subjects_stated = stated_count(stated, "subjects"),
        .may_be_part = !stated && !options->keep_conflicts,
    };

    if (importer->target_count == TC_IMPORT_MAX_SNAPSHOTS)
        return tc_fail(err, TC_ELIMIT,
                       "the file holds more than the limit of %d snapshots; --source NAME makes "
                       "them one",
                       TC_IMPORT_MAX_SNAPSHOTS);
    if (importer->lasting.failed || importer->scratch.failed ||
        !TC_RESERVE(importer->targets, importer->target_cap, importer->target_count + 1))
        return tc_fail_memory(err);
    tc_status status = add_stated_fields(&spec.declared, stated, "supplies", err);
    if (status == TC_OK)
        status = add_stated_fields(&spec.selected_on, stated, "selected_on", err);
    if (status == TC_OK)
        status = tc_snapshot_begin(&target.id, importer->store, &spec, err);
    if (status == TC_OK)
        status = tc_snapshot_add_repeats(importer->store, target.id,
                                         stated_count(stated, "repeats"), err);
    if (status == TC_OK && !stated &&
        !(target.parameters =
              tc_json_with(json_object(), "file", tc_json_text(importer->file_name))))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        importer->targets[importer->target_count++] = target;
    return status;
}

/* An export gives these on one line of each snapshot, which need no longer be the first. */
static void keep_first(json_t **kept, const json_t *stated, const char *key)
{
    json_t *value = json_object_get(stated, key);

    if (!*kept && json_is_object(value))
        *kept = json_incref(value);
}

tc_status tc_import_find_target(tc_import_target **out, tc_importer *importer, const char *source,
                                tc_unit unit, const json_t *stated, tc_error *err)
{
    tc_buf key = {0};

    if (importer->options->source || !source)
        source = importer->options->source ? importer->options->source : importer->stem;
    tc_buf_printf(&key, "%s\xff%d\xff%zu\xff", source, unit, stated_count(stated, "id"));
    tc_buf_put(&key, tc_json_get_str(stated, "taken_at"));

    tc_status status = tc_buf_status(&key, err);
    tc_map_entry *entry = tc_map_find(&importer->target_index, tc_buf_str(&key));
    if (status == TC_OK && !entry &&
        (status = begin_target(importer, source, unit, stated, err)) == TC_OK) {
        if ((entry = tc_map_put(&importer->target_index, tc_buf_str(&key), NULL)))
            entry->value = importer->target_count - 1;
        else
            status = tc_fail_memory(err);
    }
    tc_buf_free(&key);
    if (status != TC_OK)
        return status;
    *out = &importer->targets[entry->value];
    keep_first(&(*out)->parameters, stated, "parameters");
    keep_first(&(*out)->coverage, stated, "coverage");
    return TC_OK;
}

static tc_status add_counted(tc_added *added, tc_importer *importer, tc_import_target *target,
                             const tc_observation *observation, tc_error *err)
{
    tc_status status = tc_observation_add(added, importer->store, target->id, observation, err);

    target->subjects += status == TC_OK && *added == TC_ADDED;
    return status;
}

static tc_status add_renamed(tc_importer *importer, tc_import_target *target,
                             tc_observation observation, tc_error *err)
{
    const char *name = observation.name;
    tc_map_entry *last = tc_map_put(&importer->suffixes, tc_str_of(name), NULL);
    tc_added added = TC_CONFLICTING;
    tc_buf renamed = {0};
    tc_status status = last ? TC_OK : tc_fail_memory(err);

    while (status == TC_OK && added == TC_CONFLICTING) {
        tc_buf_clear(&renamed);
        tc_buf_printf(&renamed, "%s (%zu)", name, ++last->value + 1);
        observation.name = renamed.data;
        status = tc_buf_status(&renamed, err);
        if (status == TC_OK)
            status = add_counted(&added, importer, target, &observation, err);
    }
    tc_buf_free(&renamed);
    return status;
}

/* Stores the observation so that every text in it reaches the scanner. */
static tc_status add_keeping_all(tc_importer *importer, tc_import_target *target,
                                 tc_observation observation, tc_error *err)
{
    json_t *provenance =
        observation.provenance ? json_copy((json_t *)observation.provenance) : json_object();
    tc_added added = TC_ADDED;

    if (!(provenance = tc_json_with(provenance, "line", tc_json_count(importer->line))))
        return tc_fail_memory(err);
    observation.provenance = provenance;
    observation.loses_nothing = true;
    tc_status status = add_counted(&added, importer, target, &observation, err);
    bool lost_tools =
        observation.outcome != TC_OUTCOME_OK && json_array_size(observation.tools) > 0;
    if (status == TC_OK && (added == TC_CONFLICTING || lost_tools)) {
        importer->conflicts += added == TC_CONFLICTING;
        observation.outcome = TC_OUTCOME_OK;
        observation.reason = NULL;
        status = add_renamed(importer, target, observation, err);
    }
    json_decref(provenance);
    return status;
}

tc_status tc_import_add(tc_importer *importer, tc_import_target *target, tc_observation observation,
                        tc_listing *listing, tc_error *err)
{
    const tc_import_options *options = importer->options;
    tc_added added = TC_ADDED;
    bool is_attack = tc_str_is(tc_str_of(observation.set_aside), "attack");
    tc_buf url = {0};

    if (importer->guessed_line >= importer->line)
        tc_gap_add(&listing->gaps, TC_GUESSED_TEXT);

    tc_status status = tc_listing_end(listing, err);
    tc_observation_set_listing(&observation, listing);
    observation.prepared = importer->prepared;
    if (observation.url) {
        tc_redact_address(&url, tc_str_of(observation.url));
        observation.url = tc_buf_text(&url);
    }
    if (status == TC_OK)
        status = tc_buf_status(&url, err);
    if (status == TC_OK)
        status = options->keep_conflicts ? add_keeping_all(importer, target, observation, err)
                                         : add_counted(&added, importer, target, &observation, err);
    if (status == TC_OK && added == TC_CONFLICTING && is_attack) {
        added = TC_ADDED; /* each line of an attack set is a case, whatever its name */
        status = add_renamed(importer, target, observation, err);
    }
    tc_buf_free(&url);
    for (tc_str rest = observation.gaps, reason; tc_gaps_next(&rest, &reason);)
        tc_import_warn(importer, "%s:%zu: %s: %.*s", importer->origin, importer->line,
                       observation.name, TC_STR_ARG(reason));
    if (added == TC_CONFLICTING) {
        importer->conflicts++;
        tc_import_warn(importer, "%s:%zu: %s was listed before with other tools; the first is kept",
                       importer->origin, importer->line, observation.name);
    }
    importer->subjects++;
    if (options->progress)
        options->progress(importer->subjects, options->context);
    return status;
}

/* A snapshot that may have lost subjects on its way here is never passed off as whole. */
static tc_status finish_target(tc_importer *importer, const tc_import_target *target, tc_error *err)
{
    size_t skipped = importer->skipped_lines;
    tc_buf shortfall = {0};

    tc_buf_puts(&shortfall, target->shortfall ? target->shortfall : "");
    if (target->subjects < target->subjects_stated)
        tc_buf_printf(&shortfall, "%sthe file held %zu of the %zu subjects that were exported",
                      shortfall.len > 0 ? "; " : "", target->subjects, target->subjects_stated);
    else if (skipped > 0 && target->subjects_stated == 0)
        tc_buf_printf(&shortfall, "%s%zu broken line%s of the file skipped",
                      shortfall.len > 0 ? "; " : "", skipped, skipped == 1 ? "" : "s");

    tc_status status = tc_buf_status(&shortfall, err);
    if (status == TC_OK)
        status = tc_snapshot_date_undated(importer->store, target->id, err);
    if (status == TC_OK)
        status = tc_snapshot_amend(importer->store, target->id, target->parameters,
                                   target->invented, err);
    if (status == TC_OK)
        status =
            tc_snapshot_finish(importer->store, target->id,
                               shortfall.len > 0 ? shortfall.data : NULL, target->coverage, err);
    tc_buf_free(&shortfall);
    return status;
}

/* Removes the new snapshots that repeat old ones. Those take the series that was asked for. */
static tc_status drop_duplicates(tc_importer *importer, const tc_imported_snapshot *made,
                                 tc_error *err)
{
    const char *series = importer->options->series;
    int64_t *ids = tc_arena_alloc(&importer->lasting, importer->target_count * sizeof *ids);
    size_t count = 0;
    tc_status status = ids ? TC_OK : tc_fail_memory(err);

    for (size_t i = 0; ids && i < importer->target_count; i++) {
        if (made[i].duplicate)
            ids[count++] = importer->targets[i].id;
    }
    if (count == importer->target_count)
        tc_store_rollback(importer->store);
    else if (count > 0)
        status = tc_snapshots_delete(importer->store, ids, count, err);
    for (size_t i = 0; series && status == TC_OK && i < importer->target_count; i++) {
        if (made[i].duplicate)
            status = tc_snapshot_set_series(importer->store, made[i].id, series, err);
    }
    return status;
}

tc_status tc_import_finish(tc_imported *out, tc_importer *importer, tc_error *err)
{
    tc_status status = TC_OK;

    if (importer->target_count == 0)
        return tc_fail(err, TC_EINPUT, "%s: %s", importer->origin,
                       importer->skipped_lines > 0 ? "every line is broken" : "the file is empty");
    if (!TC_RESERVE(out->items, out->cap, out->count + importer->target_count))
        return tc_fail_memory(err);

    tc_imported_snapshot *made = out->items + out->count;
    for (size_t i = 0; status == TC_OK && i < importer->target_count; i++) {
        int64_t id = importer->targets[i].id;
        int64_t twin = 0;

        status = finish_target(importer, &importer->targets[i], err);
        if (status == TC_OK && !importer->options->keep_conflicts)
            status =
                tc_snapshot_find_twin(&twin, importer->store, id, importer->targets[0].id, err);
        made[i] = (tc_imported_snapshot){.id = twin ? twin : id, .duplicate = twin != 0};
        if (status == TC_OK && !twin && importer->targets[i].may_be_part)
            status = tc_snapshot_join_part(&made[i].joined, importer->store, id,
                                           importer->targets[0].id, err);
    }
    if (status == TC_OK)
        status = drop_duplicates(importer, made, err);
    if (status == TC_OK)
        status = tc_store_commit(importer->store, err);
    if (status != TC_OK)
        return status;
    out->count += importer->target_count;
    out->skipped_lines += importer->skipped_lines;
    out->conflicts += importer->conflicts;
    return TC_OK;
}
