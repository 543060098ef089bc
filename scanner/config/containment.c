/*
 * A path escapes only from roots that the same document declares. Without roots nothing says where
 * a server may go, so the review says that containment cannot be established, and never guesses.
 * The value of a name such as PASSWORD is passed over: it may only look like a path.
 */
#include "base/io/path.h"
#include "scanner/config/entry.h"
#include "scanner/config/reviewer.h"

typedef struct {
    tc_reviewer *reviewer;
    const tc_config_entry *entry;
    size_t root_count;
    tc_str base; /* the working directory, normalised */
    tc_buf path, root;
} checker;

static tc_str root_at(const checker *c, size_t index)
{
    const tc_config_values *own = &c->entry->roots, *shared = &c->reviewer->config->roots;

    return index < own->count ? own->items[index].text : shared->items[index - own->count].text;
}

/* With `from_root`, a relative path is taken from each root in turn. */
static tc_containment place_of(checker *c, tc_str path, bool from_root)
{
    tc_containment best = TC_PATH_OUTSIDE;

    tc_path_normalise(&c->path, path, c->base);
    for (size_t i = 0; i < c->root_count && best != TC_PATH_INSIDE; i++) {
        tc_containment found;

        tc_path_normalise(&c->root, root_at(c, i), (tc_str){0});
        if (from_root)
            tc_path_normalise(&c->path, path, tc_buf_str(&c->root));
        found = tc_path_within(tc_buf_str(&c->path), tc_buf_str(&c->root));
        best = found > best ? found : best;
    }
    return best;
}

static bool is_script(tc_str path)
{
    static const char *const endings[] = {".js", ".mjs", ".cjs", ".ts",
                                          ".py", ".jar", ".sh",  ".rb"};

    return TC_ANY(tc_str_ends, path, endings);
}

static void check(checker *c, const tc_config_value *from, tc_str path)
{
    const tc_config_value value = {from->name, path, from->node};
    tc_reviewer *r = c->reviewer;
    const char *fact = NULL;
    tc_containment found;

    if (c->root_count == 0) {
        tc_buf_puts(&r->evidence, r->evidence.len > 0 ? ", " : "");
        tc_redact_named(&r->evidence, &r->config->secrets, TC_STR(""), path);
        return;
    }
    if ((found = place_of(c, path, false)) == TC_PATH_INSIDE)
        return;
    if (found == TC_PATH_OUTSIDE)
        fact = "escape";
    else if (!c->base.ptr && place_of(c, path, true) == TC_PATH_OUTSIDE)
        fact = "climb";
    tc_reviewer_quote(r,
                      !fact             ? "undecided"
                      : is_script(path) ? "code_outside"
                                        : fact,
                      c->entry, &value);
}

/* The machine's side of "-v HOST:CONTAINER" or "--mount type=bind,src=HOST,dst=CONTAINER". */
static tc_str mounted(tc_str option, tc_str word)
{
    tc_str piece;

    if (tc_str_is(option, "-v") || tc_str_is(option, "--volume")) {
        const char *colon = word.len > 2 ? memchr(word.ptr + 2, ':', word.len - 2) : NULL;

        if (tc_str_starts(word, "/:") || tc_str_starts(word, ".:") || tc_str_starts(word, "~:"))
            return tc_str_slice(word, 0, 1);
        return colon ? (tc_str){word.ptr, (size_t)(colon - word.ptr)} : TC_STR("");
    }
    while (tc_str_is(option, "--mount") && tc_str_split(&word, ',', &piece)) {
        if (tc_str_starts(piece, "src=") || tc_str_starts(piece, "source="))
            return tc_str_slice(piece, strcspn(piece.ptr, "=") + 1, piece.len);
    }
    return TC_STR("");
}

static void check_arguments(checker *c)
{
    const tc_config_values *words = &c->entry->words;
    tc_str program = words->count > 0 ? words->items[0].text : TC_STR("");
    bool container = tc_str_ends(program, "docker") || tc_str_ends(program, "podman");

    for (size_t i = 1; i < words->count; i++) {
        tc_str option = tc_config_option_before(words, i), word = words->items[i].text;
        size_t sign = strcspn(word.ptr, "=");

        if (tc_str_starts(word, "-") && sign < word.len) {
            option = tc_str_slice(word, 0, sign);
            word = tc_str_slice(word, sign + 1, word.len);
        }
        /* A container's other paths are its own. */
        if (container)
            word = mounted(option, word);
        if (tc_path_like(word) && !tc_secret_name(option))
            check(c, &words->items[i], word);
    }
}

/* PATH and its like list where programs are, not what a server is given. */
static void check_environment(checker *c)
{
    for (size_t i = 0; i < c->entry->environment.count; i++) {
        const tc_config_value *pair = &c->entry->environment.items[i];
        bool search_path =
            tc_str_ends(pair->name, "PATH") &&
            (!tc_str_contains(pair->name, "_") || tc_str_is(pair->name, "NODE_PATH") ||
             tc_str_is(pair->name, "LD_LIBRARY_PATH"));

        if (!search_path && tc_path_like(pair->text) && !tc_secret_name(pair->name))
            check(c, pair, pair->text);
    }
}

void tc_review_containment(tc_reviewer *reviewer, const tc_config_entry *entry)
{
    checker c = {reviewer, entry, entry->roots.count + reviewer->config->roots.count,
                 {0},      {0},   {0}};
    tc_buf base = {0};

    if (entry->directory.text.ptr) {
        check(&c, &entry->directory, entry->directory.text);
        tc_path_normalise(&base, entry->directory.text, (tc_str){0});
        c.base = tc_buf_str(&base);
    }
    check_arguments(&c);
    check_environment(&c);
    if (c.root_count == 0 && (entry->words.count > 0 || reviewer->evidence.len > 0))
        tc_reviewer_remark(reviewer, "no_roots", entry, &(tc_config_value){.node = entry->node});
    if (base.failed || c.path.failed || c.root.failed)
        reviewer->review->arena.failed = true;
    tc_buf_free(&base);
    tc_buf_free(&c.path);
    tc_buf_free(&c.root);
}
