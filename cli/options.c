#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/array.h"
#include "cli/catalog.h"
#include "scanner/definition/fields.h"

#define AT(member) offsetof(cli_context, member)

static const struct {
    unsigned use;
    cli_option option;
} common_options[] = {
    {CLI_USES_DB,
     {"db", CLI_TEXT, AT(db), "FILE", "the store (default: $TOOLCENSUS_DB, else toolcensus.db)"}},
    {CLI_USES_RULES,
     {"rules", CLI_TEXT, AT(rules), "PACK",
      "a built-in pack, a file, a folder of YARA rules, git:REV:PATH or exec:COMMAND (default: "
      "default)"}},
    {CLI_USES_SNAPSHOT,
     {"snapshot", CLI_LIST, AT(snapshot_names), "ID|SOURCE",
      "use this snapshot; repeatable (default: each source's newest complete one)"}},
    {CLI_USES_FAIL_ON,
     {"fail-on", CLI_SEVERITY, AT(fail_on), "SEVERITY",
      "the least severity that gates: info, low, medium, high (default) or critical"}},
    {CLI_USES_SPLIT,
     {"split", CLI_CHOICE, AT(split), "all|tune|test", "use one side of the split of servers"}},
    {CLI_USES_SET_ASIDE,
     {"include-tests", CLI_FLAG, AT(include_tests), NULL,
      "also count source files marked as tests, fixtures or vendored code"}},
    {CLI_USES_THREADS,
     {"threads", CLI_COUNT, AT(threads), "N", "threads to work with (default: one a core)"}},
    {CLI_USES_FAIL_ON,
     {"exec-timeout", CLI_NUMBER, AT(exec_timeout), "SECONDS",
      "how long an exec: scanner may go without reading or reporting (default: 60)"}},
    {CLI_USES_FAIL_ON,
     {"no-prefilter", CLI_FLAG, AT(no_prefilter), NULL,
      "run every pattern on every text: slower, with the same findings"}},
};

static void add_entry(cli_entries *out, cli_option option, bool common, bool listed)
{
    if (out->count < CLI_MAX_OPTIONS)
        out->items[out->count++] = (cli_entry){option, common, listed};
}

static void add_table(cli_entries *out, const cli_option *table, size_t base)
{
    for (; table && table->name; table++) {
        cli_option option = *table;

        option.offset += base;
        if (option.kind == CLI_GROUP)
            add_table(out, option.group, option.offset);
        else
            add_entry(out, option, false, true);
    }
}

void cli_entries_of(cli_entries *out, const cli_command *command)
{
    size_t len = 0;

    out->count = 0;
    add_table(out, command->options, 0);
    for (const tc_format *const *it = tc_formats; *it; it++)
        if (command->views & (*it)->view)
            len += (size_t)snprintf(out->formats + len, sizeof out->formats - len, "%s%s",
                                    len ? "|" : "", (*it)->name);
    if (len)
        add_entry(out,
                  (cli_option){"format", CLI_CHOICE, AT(format), out->formats,
                               "the form of the output (default: the first)"},
                  true, true);
    for (size_t i = 0; i < TC_COUNT(common_options); i++) {
        const cli_option *option = &common_options[i].option;
        bool listed = command->uses & common_options[i].use;

        /* These change no result, so a script may pass them to every command. */
        if (listed || option->offset == AT(db) || option->offset == AT(threads) ||
            option->offset == AT(no_prefilter))
            add_entry(out, *option, true, listed);
    }
}

static void *member_of(const cli_entry *entry, cli_context *cli, void *args)
{
    return (char *)(entry->common ? cli : args) + entry->option.offset;
}

static tc_status append(cli_list *list, const char *word, tc_error *err)
{
    if (!TC_RESERVE(list->items, list->cap, list->count + 2))
        return tc_fail_memory(err);
    list->items[list->count++] = word;
    return TC_OK;
}

static tc_status read_count(size_t *out, const char *text, tc_error *err)
{
    unsigned long long count;
    char *end;

    errno = 0;
    count = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || count > SIZE_MAX / 2)
        return tc_fail(err, TC_EINPUT, "'%s' is not a whole number of 0 or more", text);
    *out = (size_t)count;
    return TC_OK;
}

static tc_status read_number(double *out, const char *text, tc_error *err)
{
    char *end;
    double number = strtod(text, &end);

    if (end == text || *end || !isfinite(number) || number < 0)
        return tc_fail(err, TC_EINPUT, "'%s' is not a number of 0 or more, such as 0.5", text);
    *out = number;
    return TC_OK;
}

static tc_status read_choice(int *out, const char *choices, const char *text, tc_error *err)
{
    tc_str rest = tc_str_of(choices), choice;

    for (int place = 0; tc_str_split(&rest, '|', &choice); place++) {
        if (tc_str_is(choice, text)) {
            *out = place;
            return TC_OK;
        }
    }
    return tc_fail(err, TC_EINPUT, "'%s' is not one of %s", text, choices);
}

static tc_status read_fields(tc_fields *out, const char *text, tc_error *err)
{
    tc_fields fields = 0;
    tc_status status = tc_fields_parse(&fields, tc_str_of(text), err);

    *out |= fields;
    return status;
}

static tc_status set_member(void *member, const cli_option *option, const char *text, tc_error *err)
{
    switch (option->kind) {
    case CLI_TEXT:
    case CLI_OUTPUT:
        *(const char **)member = text;
        return TC_OK;
    case CLI_LIST:
    case CLI_WORDS:
        return append(member, text, err);
    case CLI_COUNT:
        return read_count(member, text, err);
    case CLI_NUMBER:
        return read_number(member, text, err);
    case CLI_CHOICE:
        return read_choice(member, option->value, text, err);
    case CLI_SEVERITY:
        if (!tc_severity_parse(member, text))
            return tc_fail(err, TC_EINPUT, "'%s' is not one of info|low|medium|high|critical",
                           text);
        return TC_OK;
    case CLI_FIELDS:
        return read_fields(member, text, err);
    default:
        return tc_fail(err, TC_EINPUT, "it takes no value");
    }
}

static tc_status find_entry(cli_entry **out, cli_entries *entries, tc_str typed, tc_error *err)
{
    tc_str name = tc_str_slice(typed, tc_str_starts(typed, "--") ? 2 : 1, typed.len);
    const char *near = NULL;

    for (size_t i = 0; i < entries->count; i++) {
        cli_entry *entry = &entries->items[i];

        if (tc_str_starts(typed, "--") && tc_str_is(name, entry->option.name)) {
            *out = entry;
            return TC_OK;
        }
        if (!near && cli_is_near(name, tc_str_of(entry->option.name)))
            near = entry->option.name;
    }
    if (near)
        return tc_fail(err, TC_EINPUT, "unknown option %.*s; did you mean --%s?", TC_STR_ARG(typed),
                       near);
    return tc_fail(err, TC_EINPUT, "unknown option %.*s", TC_STR_ARG(typed));
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0';
}

/* Reads the option at **word and moves past it and its values. */
static tc_status read_option(cli_context *cli, void *args, cli_entries *entries, char *const **word,
                             char *const *end, tc_error *err)
{
    const char *typed = *(*word)++, *value = strchr(typed, '=');
    cli_entry *entry = NULL;
    tc_status status = find_entry(&entry, entries, (tc_str){typed, strcspn(typed, "=")}, err);
    void *member;

    if (status != TC_OK)
        return status;
    member = member_of(entry, cli, args);
    if (entry->option.kind == CLI_FLAG && !value) {
        *(bool *)member = true;
        return TC_OK;
    }
    if (!value && *word == end)
        return tc_fail(err, TC_EINPUT, "--%s needs a value: %s", entry->option.name,
                       entry->option.value);
    value = value ? value + 1 : *(*word)++;
    /* A later setting overrides, as scripts expect. A second pack or file would be dropped unseen.
     */
    if (entry->given && (entry->option.kind == CLI_TEXT || entry->option.kind == CLI_OUTPUT) &&
        strcmp(entry->given, value) != 0)
        return tc_fail(err, TC_EINPUT,
                       "--%s was given twice, as '%s' and as '%s', and takes one value",
                       entry->option.name, entry->given, value);
    entry->given = value;
    status = set_member(member, &entry->option, value, err);
    while (status == TC_OK && entry->option.kind == CLI_WORDS && *word < end && !is_option(**word))
        status = append(member, *(*word)++, err);
    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "--%s", entry->option.name);
}

/* The format at that place among those that write one of `views`; text if there is none. */
static const tc_format *format_at(tc_views views, unsigned place)
{
    for (const tc_format *const *it = tc_formats; *it; it++)
        if ((views & (*it)->view) && place-- == 0)
            return *it;
    return tc_formats[0];
}

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;

    return path && stat(path, &other) == 0 && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

static bool is_among(const struct stat *file, const cli_list *words)
{
    for (size_t i = 0; i < words->count; i++)
        if (is_same_file(file, words->items[i]))
            return true;
    return false;
}

/* The store, with the files that SQLite keeps beside it while it is open. */
static bool is_store(const char *path, const char *db)
{
    static const char *const endings[] = {"", "-wal", "-shm", "-journal"};
    struct stat store;
    char stem[PATH_MAX];

    for (size_t i = 0; i < TC_COUNT(endings) && stat(db, &store) == 0; i++) {
        (void)snprintf(stem, sizeof stem, "%.*s", (int)(strlen(path) - strlen(endings[i])), path);
        if (tc_str_ends(tc_str_of(path), endings[i]) && is_same_file(&store, stem))
            return true;
    }
    return strcmp(path, db) == 0;
}

static tc_status check_output(cli_context *cli, void *args, const cli_entries *entries,
                              const cli_entry *output, tc_error *err)
{
    const char *name = output->option.name, *path = *(const char **)member_of(output, cli, args);
    struct stat file;
    bool is_input;

    if (path && is_store(path, cli->db))
        return tc_fail(err, TC_EINPUT, "--%s %s would overwrite the store", name, path);
    if (!path || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return TC_OK;
    is_input = is_among(&file, &cli->operands);
    for (const cli_entry *it = entries->items; it < entries->items + entries->count; it++) {
        if (it->option.kind == CLI_LIST || it->option.kind == CLI_WORDS)
            is_input |= is_among(&file, member_of(it, cli, args));
        else if (it->option.kind == CLI_TEXT)
            is_input |= is_same_file(&file, it->given);
    }
    if (is_input)
        return tc_fail(err, TC_EINPUT, "--%s %s would overwrite an input", name, path);
    return TC_OK;
}

static tc_status check_outputs(cli_context *cli, void *args, const cli_entries *entries,
                               tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < entries->count; i++)
        if (entries->items[i].option.kind == CLI_OUTPUT)
            status = check_output(cli, args, entries, &entries->items[i], err);
    return status;
}

tc_status cli_parse(cli_context *cli, void *args, char *const *words, size_t count, tc_error *err)
{
    const cli_command *command = cli->command;
    char *const *word = words, *const *end = words + count;
    tc_status status = TC_OK;
    bool only_operands = false;
    cli_entries entries;

    cli_entries_of(&entries, command);
    while (status == TC_OK && word < end) {
        if (only_operands || !is_option(*word)) {
            status = append(&cli->operands, *word++, err);
            cli->before_dashes += !only_operands;
        } else if (strcmp(*word, "--") == 0) {
            only_operands = true;
            word++;
        } else {
            status = read_option(cli, args, &entries, &word, end, err);
        }
    }
    if (status != TC_OK)
        return status;
    cli->doc.format = format_at(command->views, cli->format);
    if (cli->operands.count < command->min_operands)
        return tc_fail(err, TC_EINPUT, "%s needs %s", command->name, command->operands);
    if (cli->operands.count > command->max_operands)
        return tc_fail(err, TC_EINPUT, "unexpected argument '%s'",
                       cli->operands.items[command->max_operands]);
    return check_outputs(cli, args, &entries, err);
}

void cli_parse_free(cli_context *cli, void *args)
{
    cli_entries entries;

    cli_entries_of(&entries, cli->command);
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].option.kind == CLI_LIST || entries.items[i].option.kind == CLI_WORDS)
            free(((cli_list *)member_of(&entries.items[i], cli, args))->items);
    free(cli->operands.items);
}
