#include "harvest/target/target.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/array.h"
#include "harvest/extract/paths.h"
#include "harvest/target/loader.h"
#include "store/subject.h"

tc_status tc_loader_begin(tc_loader *loader, tc_target_kind kind, tc_str name, const char *path,
                          tc_error *err)
{
    tc_targets *list = loader->list;
    const tc_target target = {.kind = kind,
                              .name = tc_arena_str(&list->arena, name).ptr,
                              .path = tc_arena_text(&list->arena, path)};

    if (list->arena.failed || !TC_RESERVE(list->items, list->cap, list->count + 1))
        return tc_fail_memory(err);
    loader->target = &list->items[list->count++];
    *loader->target = target;
    return TC_OK;
}

tc_status tc_loader_keep(tc_loader *loader, int64_t snapshot, tc_error *err)
{
    char id[sizeof "-9223372036854775808"];

    if (!TC_RESERVE(loader->ids, loader->id_cap, loader->id_count + 1))
        return tc_fail_memory(err);
    (void)snprintf(id, sizeof id, "%" PRId64, snapshot);
    loader->ids[loader->id_count++] = tc_arena_text(&loader->list->arena, id);
    loader->target->snapshot_count++;
    return TC_OK;
}

tc_status tc_loader_end(tc_loader *loader, tc_status status, tc_error *err)
{
    if (status == TC_ENOMEM || status == TC_ESTOPPED)
        return status;
    if (status != TC_OK)
        loader->target->failure = tc_arena_text(&loader->list->arena, err->text);
    return loader->list->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static void free_target(tc_target *target)
{
    tc_config_free(&target->config);
    tc_json_places_free(&target->document);
    tc_buf_free(&target->gaps);
    tc_buf_free(&target->notes);
}

void tc_loader_drop(tc_loader *loader)
{
    free_target(loader->target--);
    loader->list->count--;
}

static tc_status load_argument(tc_loader *loader, const char *argument, tc_error *err)
{
    struct stat facts;
    tc_status status;

    if (tc_is_remote_target(argument))
        return tc_load_remote(loader, argument, err);
    if (strcmp(argument, "-") != 0 && stat(argument, &facts) == 0 &&
        (S_ISDIR(facts.st_mode) || tc_language_of(argument) != TC_LANGUAGE_NONE))
        return tc_load_source(loader, argument, err);
    status = tc_load_file(loader, argument, true, err);
    return status == TC_OK ? tc_load_configured(loader, loader->options->run_commands, err)
                           : status;
}

static tc_status hand_out_snapshots(const tc_loader *loader, tc_error *err)
{
    tc_targets *list = loader->list;
    tc_status status = TC_OK;

    if (loader->id_count > 0) /* no names would mean every snapshot */
        status =
            tc_snapshots_choose(&list->snapshots, list->store, loader->ids, loader->id_count, err);
    for (size_t i = 0, at = 0; i < list->count && status == TC_OK; i++) {
        if (list->items[i].snapshot_count > 0)
            list->items[i].snapshots = &list->snapshots.items[at];
        at += list->items[i].snapshot_count;
        if (list->items[i].gaps.failed || list->items[i].notes.failed)
            status = tc_fail_memory(err);
    }
    return status;
}

tc_status tc_targets_load(tc_targets *out, tc_target_words words, const tc_target_options *options,
                          tc_error *err)
{
    tc_loader loader = {.list = out, .options = options};
    tc_status status = tc_store_open_scratch(&out->store, err);

    for (size_t i = 0; i < words.count && status == TC_OK; i++)
        status = load_argument(&loader, words.arguments[i], err);
    if (status == TC_OK && words.command)
        status = tc_load_command(&loader, words.command, err);
    if (status == TC_OK)
        status = hand_out_snapshots(&loader, err);
    tc_learn_secrets_of_strays(out);
    free(loader.ids);
    return status == TC_OK ? tc_secrets_status(&out->secrets, err) : status;
}

static tc_status each_of(const tc_targets *list, const tc_target *target, int64_t snapshot,
                         tc_target_visit *visit, void *context, tc_error *err)
{
    tc_arena arena = {0};
    tc_cursor *cursor = NULL;
    const tc_subject *subject;
    tc_status status = tc_cursor_open(&cursor, list->store, snapshot, NULL, err);

    while (status == TC_OK && (status = tc_cursor_next(cursor, &subject, &arena, err)) == TC_OK &&
           subject) {
        tc_listing listing = {0};

        if ((status = tc_subject_listing(&listing, list->store, subject, err)) == TC_OK)
            status = visit(target, subject, &listing, context, err);
        tc_listing_free(&listing);
        tc_arena_reset(&arena);
    }
    tc_cursor_close(cursor);
    tc_arena_free(&arena);
    return status;
}

tc_status tc_targets_each(const tc_targets *list, tc_target_visit *visit, void *context,
                          tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; i < list->count; i++)
        for (size_t j = 0; j < list->items[i].snapshot_count && status == TC_OK; j++)
            status =
                each_of(list, &list->items[i], list->items[i].snapshots[j].id, visit, context, err);
    return status;
}

static tc_status require_answer(const tc_target *target, const tc_subject *subject,
                                const tc_listing *listing, void *context, tc_error *err)
{
    (void)target;
    (void)listing;
    (void)context;
    if (tc_outcome_is_read(subject->outcome))
        return TC_OK;
    return tc_fail(err, TC_EINPUT, "%s: its tools could not be read (%s%s%s)", subject->name,
                   tc_outcome_name(subject->outcome), subject->reason ? ": " : "",
                   subject->reason ? subject->reason : "");
}

tc_status tc_targets_require(const tc_targets *list, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; i < list->count && status == TC_OK; i++) {
        const tc_target *target = &list->items[i];

        if (target->failure)
            return tc_fail(err, TC_EINPUT, "%s", target->failure);
        if (target->gaps.len > 0)
            return tc_fail(err, TC_EINPUT, "%s: %.*s", target->name,
                           (int)strcspn(target->gaps.data, "\n"), target->gaps.data);
        if (target->kind == TC_TARGET_LIVE && target->snapshot_count > 0)
            status = each_of(list, target, target->snapshots->id, require_answer, NULL, err);
    }
    return status;
}

void tc_targets_free(tc_targets *list)
{
    for (size_t i = 0; i < list->count; i++)
        free_target(&list->items[i]);
    free(list->items);
    json_decref(list->strays);
    tc_snapshots_free(&list->snapshots);
    tc_secrets_free(&list->secrets);
    tc_store_close(list->store);
    tc_arena_free(&list->arena);
    *list = (tc_targets){0};
}
