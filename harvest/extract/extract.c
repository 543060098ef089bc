#include "harvest/extract/extract.h"

#include <stdlib.h>

#include "harvest/extract/agents/adk.h"
#include "harvest/extract/core/sites/sites.h"
#include "harvest/extract/core/sites/strays.h"

const char *tc_source_file_set_aside(const tc_source_file *file)
{
    return file->imported ? NULL : tc_path_set_aside(file->path);
}

void tc_source_file_clear(tc_source_file *file)
{
    free(file->reason);
    json_decref(file->tools);
    free(file->unknown);
    free(file->lines);
    json_decref(file->others);
    json_decref(file->strays);
    tc_buf_free(&file->instructions);
    tc_buf_free(&file->gaps);
    *file = (tc_source_file){.path = file->path};
}

/* Reads files from `first` on, as many as fit in memory together, and gives the next one. */
static size_t read_batch(tc_eval *eval, tc_agents *agents, size_t first)
{
    tc_project *project = eval->project;
    tc_founds founds = {0};
    tc_users users = {0};
    size_t end = first;

    eval->users = &users;
    for (; end < project->file_count && project->node_count < TC_BATCH_NODES; end++)
        if (project->slots[end].wanted && tc_project_module(project, end))
            project->out_of_memory |= !tc_users_add(&users, project->slots[end].module);
    for (size_t file = first; file < end && !project->out_of_memory; file++)
        if (project->slots[file].wanted && project->slots[file].module)
            tc_find_tools(&founds, eval, project->slots[file].module);
    tc_hand_over(&founds, project);
    for (size_t file = first;
         agents->records && project->uses_adk && file < end && !project->out_of_memory; file++)
        tc_find_agents(agents, eval, file);
    for (size_t file = first; agents->records && file < end && !project->out_of_memory; file++)
        if (project->slots[file].wanted && project->slots[file].module)
            tc_strays_gather(project, project->slots[file].module);
    tc_users_free(&users);
    eval->users = NULL;
    tc_project_unload(project);
    return end;
}

tc_status tc_extract_files(const tc_source_files *given, tc_error *err)
{
    tc_project project = {given->name, given->files, given->count, given->read, given->context};
    tc_eval eval = {.project = &project};
    tc_agents agents = {.records = given->agents};
    tc_status status = tc_project_open(&project, err);

    if (status == TC_OK)
        tc_project_survey(&project);
    for (size_t next = 0; status == TC_OK && next < given->count && !project.out_of_memory;)
        next = read_batch(&eval, &agents, next);
    project.out_of_memory |= !tc_agents_finish(&agents);
    if (status == TC_OK && agents.records)
        tc_strays_sift(&project, agents.records);
    if (status == TC_OK && project.out_of_memory)
        status = tc_fail_memory(err);
    tc_arena_free(&eval.arena);
    tc_project_close(&project);
    return status;
}

static tc_status read_given(tc_buf *out, const char *path, void *bytes, tc_error *err)
{
    (void)path;
    tc_buf_put(out, *(const tc_str *)bytes);
    return tc_buf_status(out, err);
}

tc_status tc_extract_text(tc_source_file *file, tc_str bytes, tc_error *err)
{
    return tc_extract_files(&(tc_source_files){"project", file, 1, read_given, &bytes}, err);
}
