#include "harvest/target/configured.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/io/path.h"
#include "base/secrets/variable.h"
#include "net/url.h"

typedef struct {
    tc_configured *plan;
    tc_secrets *secrets;
    const tc_configured_options *options;
    char *folder, *workspace;
    tc_server_spec *server; /* in hand */
    tc_map used;            /* the variables of the environment that it draws on */
    tc_buf text;
} planner;

static const char *look_up(tc_str name, void *context)
{
    planner *p = context;
    const char *value;

    if (tc_str_is(name, "workspaceFolder") || tc_str_is(name, "workspaceRoot"))
        return p->workspace;
    if (tc_str_is(name, "__dirname"))
        return p->folder;
    if (tc_str_is(name, "pathSeparator") || tc_str_is(name, "/"))
        return "/";
    if (p->options->no_environment)
        return NULL;
    value = getenv(tc_str_is(name, "userHome") ? "HOME" : tc_arena_str(&p->plan->arena, name).ptr);
    if (value && !tc_map_put(&p->used, name, NULL))
        p->text.failed = true;
    if (value && (tc_secret_name(name) || !tc_path_like(tc_str_of(value))))
        tc_secrets_add(p->secrets, tc_str_of(value));
    return value;
}

/* The first reason stands. */
static void skip(planner *p, const char *reason)
{
    if (!p->server->skipped)
        p->server->skipped = tc_arena_text(&p->plan->arena, reason);
}

/* Gives the name, the joint and the value with its variables filled in; never NULL. */
static const char *expand(planner *p, tc_str name, const char *joint, tc_str value)
{
    tc_str missing;

    tc_buf_clear(&p->text);
    tc_buf_put(&p->text, name);
    tc_buf_puts(&p->text, joint);
    if (!tc_variables_expand(&p->text, &missing, value, look_up, p)) {
        tc_buf_clear(&p->text);
        tc_buf_puts(&p->text, "it needs a value for ${");
        tc_redact_named(&p->text, p->secrets, TC_STR(""), missing);
        tc_buf_putc(&p->text, '}');
        skip(p, tc_buf_text(&p->text));
    } else if (strlen(tc_buf_text(&p->text)) != p->text.len) {
        skip(p, "one of its strings holds a NUL character");
    }
    return tc_arena_str(&p->plan->arena, tc_buf_str(&p->text)).ptr;
}

/* Without a joint, the values alone. */
static const char **expand_all(planner *p, const tc_config_value *values, size_t count,
                               const char *joint)
{
    const char **list = tc_arena_alloc(&p->plan->arena, (count + 1) * sizeof *list);

    for (size_t i = 0; list && i < count; i++)
        list[i] =
            expand(p, joint ? values[i].name : TC_STR(""), joint ? joint : "", values[i].text);
    return list;
}

static void plan_remote(planner *p, const tc_config_entry *entry)
{
    tc_server_spec *server = p->server;

    server->url = expand(p, TC_STR(""), "", tc_str_trim(entry->urls.items[0].text));
    server->headers = expand_all(p, entry->headers.items, entry->headers.count, ": ");
    server->legacy_sse = entry->legacy_sse;
    for (size_t i = 0; server->headers && server->headers[i]; i++) {
        if (!tc_header_is_valid(tc_str_of(server->headers[i])))
            skip(p, "one of its headers cannot be sent");
    }
}

static void plan_local(planner *p, const tc_config_entry *entry)
{
    tc_server_spec *server = p->server;
    const char **argv = expand_all(p, entry->words.items, entry->words.count, NULL);

    /* A command with blanks is split into words, unless the whole of it names a program. */
    if (argv && entry->command_words > 1 && entry->command.text.ptr) {
        const char *whole = expand(p, TC_STR(""), "", entry->command.text);

        if (access(whole, X_OK) == 0) {
            argv += entry->command_words - 1;
            argv[0] = whole;
        }
    }
    server->argv = argv;
    server->env = expand_all(p, entry->environment.items, entry->environment.count, "=");
    if (entry->directory.text.ptr)
        server->cwd = expand(p, TC_STR(""), "", entry->directory.text);
}

/* Whoever wrote the file chooses which of the user's variables go where, so that is said first. */
static void tell_variables(planner *p, const tc_config_entry *entry)
{
    tc_url url = {0};

    if (p->server->url && tc_url_parse(&url, p->server->url, NULL, NULL) != TC_OK)
        return;
    for (size_t i = 0; i < p->used.count && p->options->note; i++) {
        tc_buf_clear(&p->text);
        tc_buf_printf(&p->text, "%s: $%s from your environment goes to ", entry->name.ptr,
                      p->used.entries[i].key.ptr);
        tc_redact_named(&p->text, p->secrets, TC_STR(""),
                        url.host ? tc_str_of(url.host) : TC_STR("its local command"));
        p->options->note(tc_buf_text(&p->text), p->options->context);
    }
    tc_url_free(&url);
}

static void plan_entry(planner *p, const tc_config_entry *entry)
{
    tc_map_clear(&p->used);
    if (entry->disabled) {
        skip(p, "it is switched off");
    } else if (entry->built_in) {
        skip(p, "it is a part of the client");
    } else if (entry->urls.count > 0) {
        plan_remote(p, entry);
    } else if (entry->odd) {
        skip(p, entry->odd);
    } else if (p->options->run_commands) {
        plan_local(p, entry);
    } else {
        skip(p, "it is a local command, and --run-commands was not given");
        p->plan->held_back++;
    }
    if (p->server->skipped)
        *p->server = (tc_server_spec){.skipped = p->server->skipped};
    else
        tell_variables(p, entry);
    p->server->name = entry->name.ptr;
    p->server->secrets = p->secrets;
}

/* The workspace is the file's folder, or the one above a client's own, such as .vscode. */
static void find_folders(planner *p, const char *path)
{
    char *slash;

    p->folder = realpath(path ? path : ".", NULL);
    if (p->folder && path)
        *strrchr(p->folder, '/') = '\0';
    p->workspace = p->folder ? strdup(p->folder) : NULL;
    if (p->workspace && path && (slash = strrchr(p->workspace, '/')) && slash[1] == '.')
        *slash = '\0';
}

tc_status tc_configured_plan(tc_configured *out, const tc_config_entry *entries, size_t count,
                             tc_secrets *secrets, const tc_configured_options *options,
                             tc_error *err)
{
    planner p = {out, secrets, options};
    bool failed;

    find_folders(&p, options->path);
    out->servers = tc_arena_alloc(&out->arena, (count + 1) * sizeof *out->servers);
    for (; out->servers && out->count < count; out->count++) {
        p.server = &out->servers[out->count];
        plan_entry(&p, &entries[out->count]);
    }
    failed = out->arena.failed || p.text.failed;
    tc_buf_free(&p.text);
    tc_map_free(&p.used);
    free(p.folder);
    free(p.workspace);
    return failed ? tc_fail_memory(err) : tc_secrets_status(secrets, err);
}

void tc_configured_free(tc_configured *plan)
{
    tc_arena_free(&plan->arena);
    *plan = (tc_configured){0};
}
