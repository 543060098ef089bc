#include "harvest/extract/core/library/files.h"

#include <stdlib.h>

#include "base/io/yaml_tree.h"
#include "base/text.h"
#include "harvest/extract/core/words.h"

size_t tc_file_at(tc_project *project, tc_str directory, tc_str path)
{
    const tc_map_entry *entry = NULL;
    tc_buf base = {0}, full = {0};

    if (!tc_str_starts(path, "/"))
        tc_buf_printf(&base, "%s%s%.*s", project->name, directory.len ? "/" : "",
                      TC_STR_ARG(directory));
    for (directory = tc_buf_str(&base); !entry; directory = tc_path_directory(directory)) {
        tc_str rest, top;

        if (tc_path_join(&full, directory, path, '/')) {
            rest = tc_buf_str(&full);
            if (tc_str_split(&rest, '/', &top) && tc_str_is(top, project->name))
                entry = tc_map_find(&project->paths, rest);
        }
        if (directory.len == 0)
            break;
    }
    project->out_of_memory |= base.failed || full.failed;
    tc_buf_free(&base);
    tc_buf_free(&full);
    return entry ? entry->value : SIZE_MAX;
}

const tc_value *tc_file_text(tc_eval *eval, size_t file)
{
    enum { OPENING_STEPS = 500 };
    tc_project *project = eval->project;
    tc_buf text = {0};
    const tc_value *value;

    if (file == SIZE_MAX || !tc_eval_spend(eval, OPENING_STEPS) ||
        !tc_project_text(&text, project, file)) {
        tc_buf_free(&text);
        return &tc_unknown;
    }
    value = tc_value_take(eval, &text);
    /* JSON may be a listing or a configuration as well, which is for others to read. */
    project->files[file].included = value->kind == TC_VALUE_STRING &&
                                    !tc_ends_in(tc_str_of(project->files[file].path), ".json");
    if (project->slots[file].guessed) {
        project->files[file].is_source = true;
        tc_gap_add(&project->files[file].gaps, TC_GUESSED_TEXT);
    }
    return value;
}

static const tc_value *data_of(tc_eval *eval, const tc_yaml *node)
{
    tc_builder container = {.value.kind =
                                node->kind == TC_YAML_MAP ? TC_VALUE_OBJECT : TC_VALUE_LIST};
    tc_buf text = {0};
    bool truth;

    if (node->kind == TC_YAML_TEXT) {
        if (tc_yaml_is_null(node))
            return &tc_null;
        if (node->plain && tc_yaml_bool(&truth, node, NULL) == TC_OK)
            return tc_value_boolean(truth);
        if (node->plain && node->text.len < 16 &&
            (node->text.ptr[0] != '0' || node->text.len == 1) &&
            strspn(node->text.ptr, "0123456789") == node->text.len)
            return tc_value_number(eval, strtod(node->text.ptr, NULL));
        tc_buf_put(&text, node->text);
        return tc_value_take(eval, &text);
    }
    for (const tc_yaml *item = node->first; item; item = item->next) {
        tc_str key = {0};

        if (!tc_eval_spend(eval, 1))
            return &tc_unknown;
        if (node->kind == TC_YAML_MAP) {
            tc_buf_put(&text, item->key->text);
            key = tc_value_take(eval, &text)->text;
        }
        tc_builder_put(eval, &container, key, data_of(eval, item));
    }
    return tc_value_keep(eval, container.value);
}

const tc_value *tc_text_data(tc_eval *eval, const tc_value *text)
{
    const tc_value *data = NULL;
    const tc_yaml *root = NULL;
    tc_arena arena = {0};

    if (text->kind == TC_VALUE_STRING && tc_eval_spend(eval, text->text.len / 8) &&
        tc_yaml_parse(&root, text->text, "", &arena, NULL) == TC_OK && root)
        data = data_of(eval, root);
    tc_arena_free(&arena);
    return data ? data : tc_value_because(eval, text);
}
