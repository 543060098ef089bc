#include "harvest/sources/folder/folder.h"

#include "base/json/json.h"
#include "harvest/extract/agents/agents.h"
#include "harvest/extract/result.h"
#include "harvest/sources/folder/tree.h"

static tc_status store_file(tc_store *store, int64_t snapshot, const tc_source_file *file,
                            const char *repository, json_t *coverage, tc_error *err)
{
    json_t *result = tc_result_of(file);
    tc_file_observation seen = {0};
    tc_status status = TC_OK;

    if (!result || !tc_coverage_count(coverage, result, file->path)) {
        status = tc_fail_memory(err);
    } else if (!tc_result_is_empty(result)) {
        status = tc_file_observation_of(&seen, result, repository, file->path, err);
        if (status == TC_OK)
            status = tc_observation_add(NULL, store, snapshot, &seen.observation, err);
    }
    tc_file_observation_free(&seen);
    json_decref(result);
    return status;
}

static tc_status store_tree(int64_t *snapshot, tc_store *store, const tc_tree *t,
                            const char *source, const char *repository, tc_error *err)
{
    json_t *coverage = tc_coverage_new();
    json_t *parameters = json_pack("{s:o}", "repository", tc_json_string(tc_str_of(repository)));
    tc_snapshot_spec spec = {.source = source, .unit = TC_UNIT_FILE, .parameters = parameters};
    tc_status status = TC_OK;

    if (!parameters || !tc_coverage_add(coverage, "directories_skipped", t->directories_skipped) ||
        !tc_coverage_add(coverage, "links_skipped", t->links_skipped))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_snapshot_begin(snapshot, store, &spec, err);
    for (size_t i = 0; status == TC_OK && i < t->count; i++)
        if (t->files[i].is_source)
            status = store_file(store, *snapshot, &t->files[i], repository, coverage, err);
    for (size_t i = 0; status == TC_OK && i < json_array_size(t->agents); i++)
        status = tc_agent_store(store, *snapshot, json_array_get(t->agents, i), repository, err);
    if (status == TC_OK && json_array_size(t->agents) &&
        !tc_coverage_add(coverage, "agents", json_array_size(t->agents)))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        status = tc_snapshot_finish(store, *snapshot, NULL, coverage, err);
    if (status == TC_OK)
        status = tc_store_commit(store, err);
    if (status != TC_OK)
        tc_store_rollback(store);
    json_decref(parameters);
    json_decref(coverage);
    return status;
}

tc_status tc_harvest_source(int64_t *snapshot, tc_store *store, const tc_source_options *options,
                            tc_error *err)
{
    tc_tree tree;
    tc_status status = tc_tree_read(&tree, options->directory, err);
    const char *repository = options->repository ? options->repository : tree.name;
    tc_buf source = {0};

    tc_buf_printf(&source, "source:%s", repository);
    if (status == TC_OK)
        status = tc_buf_status(&source, err);
    if (status == TC_OK)
        status = store_tree(snapshot, store, &tree, options->source ? options->source : source.data,
                            repository, err);
    for (size_t i = 0; status == TC_OK && options->other_file && i < tree.count; i++)
        if (!tree.files[i].is_source && !tree.files[i].included)
            status = options->other_file(tree.files[i].path, options->context, err);
    tc_tree_free(&tree);
    tc_buf_free(&source);
    return status;
}
