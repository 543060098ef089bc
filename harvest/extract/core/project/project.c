#include "harvest/extract/core/project/project.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/hash.h"
#include "base/text.h"
#include "harvest/extract/core/frontend.h"
#include "harvest/extract/javascript/javascript.h"

static int by_directory(const void *left, const void *right)
{
    tc_str a = tc_str_of(((const tc_source_file *)left)->path);
    tc_str b = tc_str_of(((const tc_source_file *)right)->path);
    int order = tc_str_compare(tc_path_directory(a), tc_path_directory(b));

    return order ? order : tc_str_compare(a, b);
}

static bool index_file(tc_project *project, size_t file)
{
    tc_str path = tc_str_of(project->files[file].path);
    tc_map_entry *entry;
    bool added = true;

    if (!tc_map_set(&project->paths, path, file))
        return false;
    for (size_t first = file; added && path.len; first = SIZE_MAX) {
        path = tc_path_directory(path);
        if (!(entry = tc_map_put(&project->directories, path, &added)))
            return false;
        if (added || first < entry->value)
            entry->value = first;
    }
    return true;
}

tc_status tc_project_open(tc_project *project, tc_error *err)
{
    tc_buf text = {0};

    tc_sort(project->files, project->file_count, sizeof *project->files, by_directory);
    if (!(project->slots = calloc(project->file_count + 1, sizeof *project->slots)))
        return tc_fail_memory(err);
    for (size_t file = 0; file < project->file_count && !project->out_of_memory; file++) {
        project->out_of_memory = !index_file(project, file);
        if (tc_is_manifest(project->files[file].path) && tc_project_text(&text, project, file))
            tc_project_read_manifest(project, file, tc_buf_str(&text));
    }
    tc_buf_free(&text);
    return project->out_of_memory ? tc_fail_memory(err) : TC_OK;
}

void tc_project_unload(tc_project *project)
{
    for (size_t file = 0; project->slots && file < project->file_count; file++) {
        tc_module_free(project->slots[file].module);
        project->slots[file].module = NULL;
    }
    project->node_count = 0;
}

void tc_project_close(tc_project *project)
{
    tc_project_unload(project);
    free(project->slots);
    tc_map_free(&project->paths);
    tc_map_free(&project->directories);
    tc_map_free(&project->go_modules);
    tc_map_free(&project->packages);
    tc_map_free(&project->python_names);
}

void tc_project_fail(tc_project *project, size_t file, tc_status status, const tc_error *why)
{
    tc_source_file *failed = &project->files[file];

    failed->state = status == TC_ELIMIT ? TC_FILE_OVER_LIMIT : TC_FILE_UNREADABLE;
    failed->reason = tc_str_copy(tc_str_of(why->text));
    if (status == TC_ENOMEM || !failed->reason)
        project->out_of_memory = true;
}

/* All three languages read CRLF inside a multi-line string as LF. */
static void unify_line_ends(tc_buf *text)
{
    size_t kept = 0;

    for (size_t at = 0; at < text->len; at++) {
        if (text->data[at] != '\r')
            text->data[kept++] = text->data[at];
        else if (text->data[at + 1] != '\n')
            text->data[kept++] = '\n';
    }
    tc_buf_truncate(text, kept);
}

/* A stray NUL inside a string literal does not make a file binary. */
static bool is_binary(tc_str text)
{
    enum { SAMPLE_BYTES = 8192, BYTES_PER_CONTROL = 50 };
    tc_str sample = tc_str_slice(text, 0, SAMPLE_BYTES);
    size_t controls = 0;

    for (size_t at = 0; at < sample.len; at++)
        controls += (unsigned char)sample.ptr[at] < '\t';
    return controls > 1 && controls > sample.len / BYTES_PER_CONTROL;
}

bool tc_project_text(tc_buf *out, tc_project *project, size_t file)
{
    tc_source_file *source = &project->files[file];
    tc_buf bytes = {0};
    tc_status status;
    tc_error why;

    tc_buf_clear(out);
    if (source->state != TC_FILE_READ)
        return false;
    status = project->read(&bytes, source->path, project->context, &why);
    if (status == TC_OK && bytes.len > TC_FILE_MAX_BYTES)
        status = tc_fail(&why, TC_ELIMIT, "larger than %d MiB", TC_FILE_MAX_BYTES >> 20);
    if (status == TC_OK) {
        tc_sha256_hex(source->sha256, tc_buf_str(&bytes));
        project->slots[file].guessed = tc_text_decode(out, tc_buf_str(&bytes));
        status = tc_buf_status(bytes.failed ? &bytes : out, &why);
    }
    if (status == TC_OK && is_binary(tc_buf_str(out)))
        status = tc_fail(&why, TC_EINPUT, "binary data, not source code");
    tc_buf_free(&bytes);
    if (status != TC_OK) {
        tc_project_fail(project, file, status, &why);
        return false;
    }
    unify_line_ends(out);
    if (tc_language_of(source->path) == TC_LANGUAGE_JAVASCRIPT && tc_drop_bundled_packages(out))
        tc_gap_add(&source->gaps, "a package that is bundled into it registers tools");
    return true;
}

tc_module *tc_project_module(tc_project *project, size_t file)
{
    const char *path = project->files[file].path;
    tc_module **module = &project->slots[file].module;
    tc_buf text = {0};
    tc_status status;
    tc_error why;

    if (*module || project->node_count > TC_BATCH_MAX_NODES ||
        tc_language_of(path) == TC_LANGUAGE_NONE)
        return *module;
    if (!project->slots[file].tried && project->files[file].state == TC_FILE_READ)
        tc_project_try(project, file);
    if (tc_project_text(&text, project, file)) {
        if ((status = tc_module_parse(module, path, tc_buf_str(&text), &why)) != TC_OK) {
            tc_project_fail(project, file, status, &why);
        } else {
            if (project->slots[file].guessed)
                tc_gap_add(&project->files[file].gaps, TC_GUESSED_TEXT);
            (*module)->file = file;
            (*module)->set_aside = tc_source_file_set_aside(&project->files[file]);
            /* A module keeps its text, which weighs too. */
            project->node_count += (*module)->node_count + text.len / sizeof(tc_node);
        }
    }
    tc_buf_free(&text);
    return *module;
}

void tc_project_directory(size_t *first, size_t *end, const tc_project *project, tc_str directory)
{
    const tc_map_entry *entry = tc_map_find(&project->directories, directory);
    size_t low, high = project->file_count;

    *first = low = entry && entry->value != SIZE_MAX ? entry->value : high;
    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (tc_str_equal(tc_path_directory(tc_str_of(project->files[middle].path)), directory))
            low = middle + 1;
        else
            high = middle;
    }
    *end = low;
}

tc_module *tc_project_module_at(tc_project *project, tc_buf *path, const char *endings)
{
    const tc_map_entry *entry = NULL;
    size_t len = path->len;

    for (tc_str rest = tc_str_of(endings), ending; !entry && tc_str_split(&rest, ' ', &ending);) {
        tc_buf_put(path, tc_str_slice(ending, len == 0 && ending.ptr[0] == '/', ending.len));
        entry = tc_map_find(&project->paths, tc_buf_str(path));
        tc_buf_truncate(path, len);
    }
    return entry ? tc_project_module(project, entry->value) : NULL;
}

bool tc_project_directory_at(tc_import *out, const tc_project *project, tc_str path)
{
    const tc_map_entry *entry = tc_map_find(&project->directories, path);

    if (entry)
        out->directory = entry->key;
    return entry != NULL;
}

bool tc_project_import(tc_import *out, tc_project *project, const tc_module *from, tc_str specifier)
{
    tc_buf path = {0};
    bool found;

    *out = (tc_import){0};
    found = tc_frontends[from->language].resolve(
        out, project, &path, tc_path_directory(tc_str_of(from->path)), specifier);
    project->out_of_memory |= path.failed;
    tc_buf_free(&path);
    return found;
}
