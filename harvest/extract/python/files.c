/* Paths and files in Python: pathlib, os.path, open, importlib.resources, json and yaml. */
#include "harvest/extract/core/library/files.h"
#include "harvest/extract/core/words.h"
#include "harvest/extract/python/python.h"

static const tc_value *marked(tc_eval *eval, const tc_value *text, bool is_path)
{
    if (text->kind != TC_VALUE_STRING)
        return tc_value_because(eval, text);
    return tc_value_keep(
        eval, (tc_value){.kind = TC_VALUE_STRING, .text = text->text, .is_path = is_path});
}

static const tc_value *with_each(tc_eval *eval, tc_str text, char old, char new)
{
    tc_buf out = {0};

    for (size_t i = 0; i < text.len; i++)
        tc_buf_add(&out, text.ptr[i] == old ? &new : &text.ptr[i], 1);
    return tc_value_take(eval, &out);
}

const tc_value *tc_python_module_fact(tc_eval *eval, const tc_module *module, tc_str name)
{
    tc_str path = tc_str_of(module->path);
    tc_buf text = {0};

    if (tc_str_is(name, "__package__"))
        return with_each(eval, tc_path_directory(path), '/', '.');
    if (!tc_str_is(name, "__file__"))
        return NULL;
    tc_buf_printf(&text, "/%s/%s", eval->project->name, module->path);
    return tc_value_take(eval, &text);
}

const tc_value *tc_python_path(tc_eval *eval, const tc_value *parts, bool is_path)
{
    tc_buf path = {0};

    for (size_t i = 0; i < parts->count || parts->open; i++) {
        const tc_value *part = tc_value_at(eval, parts, i);

        if (part->kind != TC_VALUE_STRING || path.len > TC_EVAL_MAX_TEXT) {
            tc_buf_free(&path);
            return tc_value_because(eval, part);
        }
        if (tc_str_starts(part->text, "/"))
            tc_buf_clear(&path);
        tc_buf_puts(&path, path.len && !tc_str_ends(tc_buf_str(&path), "/") ? "/" : "");
        tc_buf_put(&path, part->text);
    }
    return marked(eval, tc_value_take(eval, &path), is_path);
}

static const tc_value *joined(tc_eval *eval, const tc_value *first, const tc_value *more)
{
    tc_builder parts = {.value.kind = TC_VALUE_LIST};

    tc_builder_add(eval, &parts, first);
    tc_builder_spread(eval, &parts, more, false);
    return tc_python_path(eval, &parts.value, true);
}

static const tc_value *parent_of(tc_eval *eval, const tc_value *path)
{
    tc_str directory = tc_path_directory(path->text);

    if (directory.len == 0 && tc_str_starts(path->text, "/"))
        directory = TC_STR("/");
    return path->kind == TC_VALUE_STRING
               ? marked(eval, tc_value_string(eval, directory), path->is_path)
               : tc_value_because(eval, path);
}

static tc_str without_suffix(tc_str path)
{
    tc_str name = tc_path_name(path);
    const char *dot = name.len ? memrchr(name.ptr, '.', name.len) : NULL;

    return dot && dot > name.ptr ? tc_str_slice(path, 0, (size_t)(dot - path.ptr)) : path;
}

const tc_value *tc_python_path_member(tc_eval *eval, const tc_value *path, tc_str key)
{
    tc_builder parents = {.value.kind = TC_VALUE_LIST};

    if (tc_str_is(key, "parent"))
        return parent_of(eval, path);
    if (tc_word_in(key, "name stem"))
        return tc_value_string(
            eval, tc_path_name(tc_str_is(key, "stem") ? without_suffix(path->text) : path->text));
    if (tc_str_is(key, "suffix"))
        return tc_value_string(
            eval, tc_str_slice(path->text, without_suffix(path->text).len, path->text.len));
    if (!tc_str_is(key, "parents"))
        return NULL;
    while (path->text.len > 1)
        tc_builder_add(eval, &parents, path = parent_of(eval, path));
    return tc_value_keep(eval, parents.value);
}

static size_t file_at(const tc_builtin *call, const tc_value *path)
{
    const tc_node *site = call->arguments->node;

    if (path->kind != TC_VALUE_STRING || !site)
        return SIZE_MAX;
    return tc_file_at(call->eval->project, tc_path_directory(tc_str_of(site->scope->module->path)),
                      path->text);
}

static const tc_value *text_at(const tc_builtin *call, const tc_value *path)
{
    return path->kind == TC_VALUE_STRING ? tc_file_text(call->eval, file_at(call, path))
                                         : tc_value_because(call->eval, path);
}

/* A file that the project lacks may be there when the code runs. */
static const tc_value *exists(const tc_builtin *call, const tc_value *path)
{
    return file_at(call, path) != SIZE_MAX ? tc_value_boolean(true)
                                           : tc_value_because(call->eval, path);
}

const tc_value *tc_python_path_method(const tc_builtin *call)
{
    const tc_value *path = call->receiver, *first = tc_builtin_argument(call, 0);
    tc_eval *eval = call->eval;
    tc_buf text = {0};

    if (tc_word_in(call->name, "resolve absolute expanduser open"))
        return path;
    if (tc_word_in(call->name, "read_text read_bytes") ||
        (tc_str_is(call->name, "read") && !call->arguments->count))
        return text_at(call, path);
    if (tc_word_in(call->name, "exists is_file"))
        return exists(call, path);
    if (tc_str_is(call->name, "as_posix"))
        return marked(eval, path, false);
    if (tc_word_in(call->name, "joinpath with_name"))
        return joined(eval, tc_str_is(call->name, "joinpath") ? path : parent_of(eval, path),
                      call->arguments);
    if (!tc_str_is(call->name, "with_suffix") || first->kind != TC_VALUE_STRING)
        return tc_value_because(eval, first);
    tc_buf_put(&text, without_suffix(path->text));
    tc_buf_put(&text, first->text);
    return marked(eval, tc_value_take(eval, &text), true);
}

static const tc_value *os_path_function(const tc_builtin *call, const tc_value *first)
{
    if (tc_str_is(call->name, "join"))
        return tc_python_path(call->eval, call->arguments, false);
    if (tc_str_is(call->name, "dirname"))
        return marked(call->eval, parent_of(call->eval, first), false);
    if (tc_str_is(call->name, "basename") && first->kind == TC_VALUE_STRING)
        return tc_value_string(call->eval, tc_path_name(first->text));
    if (tc_word_in(call->name, "abspath realpath normpath"))
        return marked(call->eval, first, false);
    return tc_word_in(call->name, "exists isfile") ? exists(call, first) : NULL;
}

/* files("a.b"), read_text("a.b", "name") and get_data("a.b", "name"). */
static const tc_value *package_function(const tc_builtin *call, const tc_value *package)
{
    tc_builder name = {.value.kind = TC_VALUE_LIST};
    const tc_value *directory = package;

    if (package->kind == TC_VALUE_MODULE)
        directory = tc_value_string(call->eval, package->text);
    else if (package->kind == TC_VALUE_STRING)
        directory = with_each(call->eval, package->text, '.', '/');
    if (tc_str_is(call->name, "files"))
        return marked(call->eval, directory, true);
    tc_builder_add(call->eval, &name, tc_builtin_argument(call, 1));
    return text_at(call, joined(call->eval, directory, &name.value));
}

const tc_value *tc_python_file_function(const tc_builtin *call)
{
    const tc_value *first = tc_builtin_argument(call, 0);
    tc_str root = tc_value_root(call->receiver);

    if (tc_str_is(root, "os.path") ||
        (tc_str_is(root, "os") && tc_str_is(call->receiver->text, "path")))
        return os_path_function(call, first);
    if (tc_word_in(root, "os pathlib") && tc_word_in(call->name, "getcwd cwd"))
        return marked(call->eval, tc_value_string(call->eval, TC_STR(".")),
                      tc_str_is(root, "pathlib"));
    if (tc_str_is(root, "pathlib") && tc_word_in(call->name, "Path PurePath"))
        return tc_python_path(call->eval, call->arguments, true);
    if (tc_str_is(call->name, "open") && (!root.len || tc_word_in(root, "io codecs aiofiles")))
        return marked(call->eval, first, true);
    if ((tc_str_starts(root, "importlib") || tc_str_is(root, "pkgutil")) &&
        tc_word_in(call->name, "files read_text get_data"))
        return package_function(call, first);
    if (tc_word_in(root, "json yaml") && tc_word_in(call->name, "load loads safe_load full_load"))
        return tc_text_data(call->eval, first->is_path ? text_at(call, first) : first);
    return NULL;
}
