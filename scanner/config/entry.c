#include "scanner/config/entry.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/array.h"

static const char *const command_keys[] = {"command", "cmd", NULL};
static const char *const argument_keys[] = {"args", "arguments", NULL};
static const char *const url_keys[] = {"httpUrl",  "url",     "serverUrl", "uri",
                                       "endpoint", "baseUrl", "sseUrl",    NULL};
static const char *const type_keys[] = {"type", "transport", "transportType", NULL};
static const char *const directory_keys[] = {"cwd", "workingDirectory", "workingDir", NULL};
static const char *const environment_keys[] = {"env", "environment", "envs", NULL};
static const char *const header_keys[] = {"headers", "httpHeaders", NULL};
static const char *const nesting_keys[] = {"transport",   "server",         "config",
                                           "requestInit", "requestOptions", NULL};
static const char *const root_keys[] = {"roots",        "allowedRoots",   "allowedDirectories",
                                        "allowedPaths", "workspaceRoots", NULL};

/* Clients differ in case and in joints: serverUrl, serverURL, server_url. */
static bool same_key(tc_str key, const char *name)
{
    for (size_t i = 0; i < key.len; i++) {
        if (key.ptr[i] == '_' || key.ptr[i] == '-')
            continue;
        if (!*name || tolower((unsigned char)key.ptr[i]) != tolower((unsigned char)*name++))
            return false;
    }
    return *name == '\0';
}

static bool key_in(tc_str key, const char *const *names)
{
    while (*names && !same_key(key, *names))
        names++;
    return *names != NULL;
}

static void add(tc_config_values *list, tc_config_value value, tc_arena *arena)
{
    if (!TC_PUSH(list, value))
        arena->failed = true;
}

/* A port or a switch is often written as a number or a boolean. */
static tc_str scalar_text(const json_t *value, tc_arena *arena)
{
    tc_str text = tc_json_str(value);
    tc_buf written = {0};

    if (text.ptr || json_is_object(value) || json_is_array(value) || json_is_null(value))
        return text;
    tc_json_write(&written, value, 0);
    return tc_arena_take(arena, &written);
}

/* The length of a Windows program's path, which may hold blanks without being quoted. */
static size_t windows_program_length(tc_str line)
{
    for (size_t at = 3; line.len > 3 && line.ptr[1] == ':' && at + 4 <= line.len; at++) {
        if ((strncasecmp(line.ptr + at, ".exe", 4) == 0 ||
             strncasecmp(line.ptr + at, ".cmd", 4) == 0 ||
             strncasecmp(line.ptr + at, ".bat", 4) == 0) &&
            (at + 4 == line.len || line.ptr[at + 4] == ' '))
            return at + 4;
    }
    return 0;
}

/* Adds the words of a command line, split at blanks outside quotes. */
static void read_words(tc_config_values *words, const tc_config_value *line, tc_arena *arena)
{
    const tc_str text = line->text;
    size_t unsplit = windows_program_length(text);
    tc_buf word = {0};
    bool begun = false;
    char quote = 0;

    for (size_t at = 0; at <= text.len; at++) {
        char c = *(at < text.len ? text.ptr + at : " ");

        if (at == text.len || (!quote && at >= unsplit && isspace((unsigned char)c))) {
            if (begun)
                add(words,
                    (tc_config_value){line->name, tc_arena_str(arena, tc_buf_str(&word)),
                                      line->node},
                    arena);
            tc_buf_clear(&word);
            begun = false;
            continue;
        }
        begun = true;
        /* A backslash is Windows' separator unless a blank or a quote follows. */
        if (c == '\\' && quote != '\'' && at + 1 < text.len && strchr(" \"'", text.ptr[at + 1]))
            tc_buf_putc(&word, text.ptr[++at]);
        else if (quote ? c == quote : c == '"' || c == '\'')
            quote = (char)(quote ? 0 : c);
        else
            tc_buf_putc(&word, c);
    }
    arena->failed = arena->failed || word.failed;
    tc_buf_free(&word);
}

tc_str tc_config_option_before(const tc_config_values *words, size_t index)
{
    tc_str before = index > 0 ? words->items[index - 1].text : TC_STR("");

    /* To npx, -p names the package that will run, which is what a reviewer most needs to see. */
    if (tc_str_is(before, "-p") && tc_str_ends(words->items[0].text, "npx") &&
        (index == 2 || (index == 3 && tc_str_starts(words->items[1].text, "-"))))
        return TC_STR("");
    return tc_str_starts(before, "-") && !tc_str_contains(before, "=") ? before : TC_STR("");
}

void tc_config_command_read(tc_config_entry *entry, tc_str key, const json_t *value,
                            tc_arena *arena)
{
    if (tc_json_str(value).ptr)
        read_words(&entry->words, &(tc_config_value){key, tc_json_str(value), value}, arena);
    else if (value && !json_is_array(value) && !json_is_null(value))
        entry->odd = "its command or arguments are neither text nor a list";
    tc_json_each(item, value) {
        tc_str text = scalar_text(item, arena);

        if (text.ptr)
            add(&entry->words, (tc_config_value){key, text, item}, arena);
        else
            entry->odd = "one of its arguments is not text";
    }
}

/* {"NAME": "value"}, ["NAME=value"] or [{"name": "NAME", "value": "value"}]. */
static void read_pairs(tc_config_values *pairs, const json_t *value, char joint, tc_arena *arena)
{
    tc_json_each_member(key, item, value) {
        tc_str text = scalar_text(item, arena);

        if (text.ptr)
            add(pairs, (tc_config_value){key, text, item}, arena);
    }
    tc_json_each(item, value) {
        tc_str name = tc_json_get_str(item, "name"), text = tc_json_get_str(item, "value");
        tc_str line = tc_json_str(item);
        const char *split = line.ptr ? memchr(line.ptr, joint, line.len) : NULL;

        if (split) {
            name = (tc_str){line.ptr, (size_t)(split - line.ptr)};
            text = tc_arena_str(arena, tc_str_trim(tc_str_slice(line, name.len + 1, line.len)));
        }
        if (name.ptr && text.ptr)
            add(pairs, (tc_config_value){name, text, item}, arena);
    }
}

void tc_config_roots_read(tc_config_values *roots, tc_str key, const json_t *value, tc_arena *arena)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;

    for (size_t i = 0; key_in(key, root_keys) && i < count; i++) {
        const json_t *root = json_is_array(value) ? json_array_get(value, i) : value;

        if (json_is_object(root))
            root = json_object_get(root, json_object_get(root, "uri") ? "uri" : "path");
        if (tc_json_str(root).len > 0)
            add(roots, (tc_config_value){key, tc_json_str(root), root}, arena);
    }
}

typedef struct {
    tc_config_entry *entry;
    tc_arena *arena;
    tc_config_value command, arguments;
} reading;

static void read_url(tc_config_entry *entry, tc_config_value url, tc_arena *arena)
{
    tc_config_values *urls = &entry->urls;

    add(urls, url, arena);
    /* Gemini CLI prefers httpUrl to url, and every client the last of a repeated key. */
    if (urls->count > 1 &&
        (same_key(url.name, "httpUrl") || tc_str_equal(url.name, urls->items[0].name))) {
        urls->items[urls->count - 1] = urls->items[0];
        urls->items[0] = url;
    }
}

/* A rarer spelling never displaces the one that most clients would run. */
static void fill(tc_config_entry *entry, tc_config_value *slot, tc_config_value member, bool nested)
{
    const bool usual =
        !nested && (tc_str_is(member.name, "command") || tc_str_is(member.name, "args"));

    if (slot->node)
        entry->odd = "it gives its command or arguments twice; those that count are shown";
    if (!slot->node || usual)
        *slot = member;
}

static void add_drawn(tc_config_values *pairs, tc_str name, const char *before,
                      const json_t *variable, tc_arena *arena)
{
    tc_buf text = {0};

    tc_buf_printf(&text, "%s${%.*s:-}", before, TC_STR_ARG(tc_json_str(variable)));
    if (tc_json_str(variable).len > 0)
        add(pairs, (tc_config_value){name, tc_arena_str(arena, tc_buf_str(&text)), variable},
            arena);
    arena->failed = arena->failed || text.failed;
    tc_buf_free(&text);
}

/* Codex and Goose name a variable where others write a reference to it, which this makes. */
static void read_drawn(tc_config_entry *entry, tc_config_value member, tc_arena *arena)
{
    add_drawn(&entry->headers, TC_STR("Authorization"), "Bearer ", member.node, arena);
    tc_json_each_member(key, item, member.node)
        add_drawn(&entry->headers, key, "", item, arena);
    tc_json_each(item, member.node)
        add_drawn(&entry->environment, tc_json_str(item), "", item, arena);
}

static bool is_built_in(tc_str type)
{
    return tc_str_is(type, "builtin") || tc_str_is(type, "platform");
}

static void read_members(reading *into, const json_t *object, bool nested);

static void read_member(reading *into, tc_config_value member, bool nested)
{
    tc_config_entry *entry = into->entry;
    const tc_str key = member.name;
    const bool is_command = key_in(key, command_keys) || (nested && same_key(key, "path"));

    if (json_is_object(member.node) && !nested && (is_command || key_in(key, nesting_keys))) {
        read_members(into, member.node, true);
    } else if (is_command || key_in(key, argument_keys)) {
        fill(entry, is_command ? &into->command : &into->arguments, member, nested);
    } else if (key_in(key, url_keys) && member.text.len > 0) {
        read_url(entry, member, into->arena);
    } else if (key_in(key, type_keys) && member.text.ptr) {
        entry->built_in = is_built_in(member.text);
        entry->legacy_sse = same_key(member.text, "sse") || same_key(member.text, "http+sse");
    } else if (key_in(key, directory_keys) && member.text.len > 0) {
        entry->directory = member;
    } else if (same_key(key, "envFile")) {
        entry->environment_file = member;
    } else if (key_in(key, environment_keys)) {
        read_pairs(&entry->environment, member.node, '=', into->arena);
    } else if (key_in(key, header_keys)) {
        read_pairs(&entry->headers, member.node, ':', into->arena);
    } else if (same_key(key, "bearerTokenEnvVar") || same_key(key, "envHttpHeaders") ||
               same_key(key, "envVars") || same_key(key, "envKeys")) {
        read_drawn(entry, member, into->arena);
    } else if (same_key(key, "disabled") || same_key(key, "enabled")) {
        entry->disabled =
            same_key(key, "disabled") ? json_is_true(member.node) : json_is_false(member.node);
    } else {
        tc_config_roots_read(&entry->roots, key, member.node, into->arena);
    }
}

static void read_members(reading *into, const json_t *object, bool nested)
{
    tc_json_each_member(key, value, object)
        read_member(into, (tc_config_value){key, tc_json_str(value), value}, nested);
}

bool tc_config_is_command(tc_str key, const json_t *value)
{
    static const char *const others[] = {"notify", "awsAuthRefresh", "awsCredentialExport", NULL};

    return (tc_json_str(value).len > 0 || json_is_string(json_array_get(value, 0))) &&
           (key_in(key, command_keys) || key_in(key, others) || tc_str_ends(key, "Command") ||
            tc_str_ends(key, "_command") || tc_str_ends(key, "Helper") ||
            tc_str_ends(key, "_helper"));
}

bool tc_config_holds_values(tc_str key)
{
    return key_in(key, environment_keys) || key_in(key, header_keys);
}

bool tc_config_is_entry(const json_t *value)
{
    return json_object_get(value, "command") || tc_json_get_text(value, "url") ||
           tc_json_get_text(value, "serverUrl") || tc_json_get_text(value, "httpUrl") ||
           ((tc_json_get_text(value, "type") || json_object_get(value, "args")) &&
            (json_object_get(value, "cmd") || json_object_get(value, "uri") ||
             is_built_in(tc_json_get_str(value, "type"))));
}

void tc_config_entry_read(tc_config_entry *entry, const json_t *node, tc_arena *arena)
{
    reading into = {.entry = entry, .arena = arena};

    entry->node = node;
    if (!json_is_object(node)) {
        entry->odd = "it is not an object";
        return;
    }
    read_members(&into, node, false);
    entry->command = into.command;
    tc_config_command_read(entry, into.command.name, into.command.node, arena);
    entry->command_words = entry->words.count;
    tc_config_command_read(entry, into.arguments.name, into.arguments.node, arena);
    entry->built_in = entry->built_in && entry->words.count == 0 && entry->urls.count == 0;
    if (!entry->odd && !entry->built_in && entry->command_words == 0 && entry->urls.count == 0)
        entry->odd = "it has no command and no URL; an extension may provide it";
}

void tc_config_entry_of_line(tc_config_entry *entry, const json_t *line, tc_arena *arena)
{
    entry->node = line;
    entry->command = (tc_config_value){TC_STR(""), tc_json_str(line), line};
    read_words(&entry->words, &entry->command, arena);
    entry->command_words = entry->words.count;
}

void tc_config_entry_free(tc_config_entry *entry)
{
    free(entry->words.items);
    free(entry->urls.items);
    free(entry->environment.items);
    free(entry->headers.items);
    free(entry->roots.items);
}
