#include "harvest/target/configured.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/io/path.h"
#include "base/secrets/variable.h"

typedef struct {
    tc_configured *plan;
    tc_config *config;
    const tc_configured_options *options;
    char *workspace;
    tc_server_spec *server; /* in hand */
    tc_buf text;
} planner;

static const char *look_up(tc_str name, void *context)
{
    planner *p = context;
    const char *value;

    if (tc_str_is(name, "workspaceFolder") || tc_str_is(name, "workspaceRoot"))
        return p->workspace;
    if (tc_str_is(name, "pathSeparator") || tc_str_is(name, "/"))
        return "/";
    if (p->options->no_environment)
        return NULL;
    value = getenv(tc_str_is(name, "userHome") ? "HOME" : tc_arena_str(&p->plan->arena, name).ptr);
    if (value && (tc_secret_name(name) || !tc_path_like(tc_str_of(value))))
        tc_secrets_add(&p->config->secrets, tc_str_of(value));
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
        tc_redact_named(&p->text, &p->config->secrets, TC_STR(""), missing);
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

static void plan_entry(planner *p, const tc_config_entry *entry)
{
    if (entry->disabled) {
        skip(p, "it is switched off");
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
    p->server->name = entry->name.ptr;
    p->server->secrets = &p->config->secrets;
}

/* The file's folder, or the one above a client's own, such as .vscode. The caller frees it. */
static char *workspace_of(const char *path)
{
    char *folder = realpath(path ? path : ".", NULL), *slash;

    if (!folder || !path)
        return folder;
    *strrchr(folder, '/') = '\0';
    if ((slash = strrchr(folder, '/')) && slash[1] == '.')
        *slash = '\0';
    return folder;
}

tc_status tc_configured_plan(tc_configured *out, tc_config *config,
                             const tc_configured_options *options, tc_error *err)
{
    planner p = {out, config, options, workspace_of(options->path)};
    bool failed;

    out->servers = tc_arena_alloc(&out->arena, (config->count + 1) * sizeof *out->servers);
    for (; out->servers && out->count < config->count; out->count++) {
        p.server = &out->servers[out->count];
        plan_entry(&p, &config->entries[out->count]);
    }
    failed = out->arena.failed || p.text.failed;
    tc_buf_free(&p.text);
    free(p.workspace);
    return failed ? tc_fail_memory(err) : tc_secrets_status(&config->secrets, err);
}

void tc_configured_free(tc_configured *plan)
{
    tc_arena_free(&plan->arena);
    *plan = (tc_configured){0};
}
