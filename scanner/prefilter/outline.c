#include "scanner/prefilter/outline.h"

#include <unicode/uchar.h>

#include "base/text.h"
#include "scanner/match/pattern.h"
#include "scanner/pack/words.h"
#include "scanner/text/ascii.h"

enum { LARGEST_LISTED_CLASS = 4 };

typedef struct {
    tc_str rest;
    tc_arena *arena;
    bool lost;     /* the pattern has syntax that is not followed here */
    tc_part spare; /* stands in when memory runs out */
} parser;

static tc_str take(parser *p, size_t len)
{
    tc_str taken = {p->rest.ptr, len < p->rest.len ? len : p->rest.len};

    p->rest = (tc_str){p->rest.ptr + taken.len, p->rest.len - taken.len};
    return taken;
}

static char peek(const parser *p, size_t ahead)
{
    return (char)(ahead < p->rest.len ? p->rest.ptr[ahead] : 0);
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool accept(parser *p, const char *text)
{
    if (peek(p, 0) != *text || !tc_str_starts(p->rest, text))
        return false;
    take(p, strlen(text));
    return true;
}

static void skip_past(parser *p, char end)
{
    while (p->rest.len > 0 && *take(p, 1).ptr != end)
        continue;
}

static tc_part *make(parser *p, tc_part_kind kind)
{
    tc_part *part = tc_arena_alloc(p->arena, sizeof *part);

    if (!part) {
        p->lost = true;
        return &p->spare;
    }
    part->kind = kind;
    return part;
}

static tc_part *make_literal(parser *p, tc_str text)
{
    tc_part *part = make(p, TC_PART_LITERAL);

    part->text = text;
    return part;
}

static tc_part *give_up(parser *p)
{
    p->lost = true;
    return &p->spare;
}

static void append(tc_part *parent, tc_part *child)
{
    child->previous = parent->last;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
}

static bool has_case(uint32_t c)
{
    return u_hasBinaryProperty((UChar32)c, UCHAR_CASE_SENSITIVE) || !u_isdefined((UChar32)c);
}

/* The long s and the kelvin sign match ASCII letters when case is ignored. */
static tc_part *make_non_ascii(parser *p, uint32_t c)
{
    return make(p, c < 0x80 || c == 0x17F || c == 0x212A ? TC_PART_ANYTHING : TC_PART_NON_ASCII);
}

static tc_part *parse_hex_escape(parser *p)
{
    bool braced = accept(p, "{");
    uint32_t c = 0;

    for (size_t digits = 0; (braced || digits < 2) && tc_hex_value(peek(p, 0)) >= 0; digits++)
        c = c * 16 + (uint32_t)tc_hex_value(*take(p, 1).ptr);
    if (braced && !accept(p, "}"))
        return give_up(p);
    if (c == 0 || (c >= 0x80 && (c > UCHAR_MAX_VALUE || has_case(c))))
        return make_non_ascii(p, c);

    tc_buf bytes = {0};

    tc_utf8_put(&bytes, c);

    tc_part *part = make_literal(p, tc_arena_str(p->arena, tc_buf_str(&bytes)));

    p->lost |= bytes.failed;
    tc_buf_free(&bytes);
    return part;
}

static tc_part *parse_escape(parser *p)
{
    tc_str escaped = take(p, 1);
    char c = (char)(escaped.len ? *escaped.ptr : 0);

    if (c && tc_is_ascii(c) && !tc_is_alnum(c))
        return make_literal(p, escaped);
    if (is_one_of(c, "bsWhvnrtfRAzZ"))
        return make(p, TC_PART_BORDER);
    if (is_one_of(c, "BKG"))
        return make(p, TC_PART_NOTHING);
    if (c == 'e')
        return make_literal(p, TC_STR("\x1b"));
    if (c == 'x')
        return parse_hex_escape(p);
    if ((c == 'p' || c == 'P') && accept(p, "{"))
        skip_past(p, '}');
    else if (!is_one_of(c, "wdDSHVX") && (!tc_is_digit(c) || tc_is_digit(peek(p, 0)) || c == '0'))
        return give_up(p);
    return make(p, TC_PART_ANYTHING);
}

/* A few marks, such as [<\[], are a choice of literals. Any marks and blanks are a border. */
static tc_part *parse_class(parser *p)
{
    tc_str class = take(p, tc_class_length(p->rest));
    tc_part *choice = make(p, TC_PART_CHOICE);
    size_t members = 0;

    /* [[:<:]] is a word boundary in disguise. */
    if (tc_str_starts(class, "[[:<") || tc_str_starts(class, "[[:>") ||
        tc_str_contains(class, "\\Q") || tc_str_contains(class, "\\E"))
        return give_up(p);
    for (size_t at = 1; at + 1 < class.len; at++, members++) {
        bool escaped = class.ptr[at] == '\\';
        char c = class.ptr[at += escaped];
        bool range = !escaped && c == '-' && at > 1 && at + 2 < class.len;

        if (escaped && is_one_of(c, "snrt"))
            members += LARGEST_LISTED_CLASS;
        else if (tc_is_alnum(c) || !tc_is_ascii(c) || range || (c == '^' && at == 1))
            return make(p, TC_PART_ANYTHING);
        append(choice, make_literal(p, tc_str_slice(class, at, at + 1)));
    }
    return members <= LARGEST_LISTED_CLASS ? choice : make(p, TC_PART_BORDER);
}

static tc_part *parse_choice(parser *p);

static tc_part *parse_assertion(parser *p, bool positive)
{
    tc_part *assertion = make(p, positive ? TC_PART_NEARBY : TC_PART_NOTHING);

    append(assertion, parse_choice(p));
    return assertion;
}

/* What stands between a group's parentheses. */
static tc_part *parse_group(parser *p)
{
    if (peek(p, 0) == '*')
        return accept(p, "*SKIP") || accept(p, "*FAIL") || accept(p, "*F")
                   ? make(p, TC_PART_NOTHING)
                   : give_up(p);
    if (!accept(p, "?") || accept(p, ":") || accept(p, ">") || accept(p, "|"))
        return parse_choice(p);
    if (accept(p, "=") || accept(p, "<="))
        return parse_assertion(p, true);
    if (accept(p, "!") || accept(p, "<!"))
        return parse_assertion(p, false);
    if (is_one_of(peek(p, 1), "'\"") && accept(p, "C")) {
        skip_past(p, *take(p, 1).ptr);
        return make(p, TC_PART_NOTHING);
    }
    if (peek(p, 1) != '*' && (accept(p, "<") || accept(p, "P<"))) {
        skip_past(p, '>');
        return parse_choice(p);
    }
    while (is_one_of(peek(p, 0), "ims-"))
        take(p, 1);
    if (accept(p, ":"))
        return parse_choice(p);
    return peek(p, 0) == ')' ? make(p, TC_PART_NOTHING) : give_up(p);
}

/* Stops before the last character if a quantifier follows, since that binds to it alone. */
static tc_part *parse_literal(parser *p)
{
    size_t len = 0, last = 0;

    while (len < p->rest.len &&
           (tc_is_alnum(p->rest.ptr[len]) || !is_one_of(p->rest.ptr[len], "\\[()|.^$?*+{"))) {
        size_t next = len;
        uint32_t c = tc_utf8_next(p->rest, &next);

        if (c >= 0x80 && has_case(c)) {
            if (len > 0)
                break;
            take(p, next);
            return make_non_ascii(p, c);
        }
        last = len;
        len = next;
    }
    if (len == 0)
        return give_up(p);
    return make_literal(p, take(p, last > 0 && is_one_of(peek(p, len), "?*+{") ? last : len));
}

static tc_part *parse_item(parser *p)
{
    if (accept(p, TC_WORD_EDGE) || accept(p, "^") || accept(p, "$"))
        return make(p, TC_PART_BORDER);
    if (accept(p, "."))
        return make(p, TC_PART_ANYTHING);
    if (accept(p, "\\"))
        return parse_escape(p);
    if (peek(p, 0) == '[')
        return parse_class(p);
    if (!accept(p, "("))
        return parse_literal(p);

    tc_part *group = parse_group(p);

    return accept(p, ")") ? group : give_up(p);
}

static void parse_quantifier(parser *p, tc_part *part)
{
    if (!is_one_of(peek(p, 0), "?*+{"))
        return;

    char mark = *take(p, 1).ptr;

    part->optional = mark != '+';
    part->repeated = mark != '?';
    if (mark == '{') {
        /* Releases of PCRE2 differ on {,3} and { 3 }. */
        p->lost |= !tc_is_digit(peek(p, 0));
        while (tc_is_digit(peek(p, 0)))
            part->optional &= *take(p, 1).ptr == '0';
        accept(p, ",");
        while (tc_is_digit(peek(p, 0)))
            take(p, 1);
        p->lost |= !accept(p, "}");
    }
    if (is_one_of(peek(p, 0), "?+"))
        take(p, 1);
}

static bool is_lone_character(const tc_part *part)
{
    return part && part->kind == TC_PART_LITERAL && part->text.len == 1 && !part->optional &&
           !part->repeated;
}

/* In \.1 each character alone is too common to look for, and the pair is not. */
static bool join_characters(parser *p, tc_part *first, const tc_part *second)
{
    if (!is_lone_character(first) || !is_lone_character(second))
        return false;
    first->text =
        tc_arena_str(p->arena, (tc_str){(char[]){*first->text.ptr, *second->text.ptr}, 2});
    return true;
}

static tc_part *parse_choice(parser *p)
{
    tc_part *choice = make(p, TC_PART_CHOICE);

    do {
        tc_part *sequence = make(p, TC_PART_SEQUENCE);

        while (!p->lost && p->rest.len > 0 && *p->rest.ptr != '|' && *p->rest.ptr != ')') {
            tc_part *item = parse_item(p);

            parse_quantifier(p, item);
            if (!join_characters(p, sequence->last, item))
                append(sequence, item);
        }
        append(choice, sequence);
    } while (!p->lost && accept(p, "|"));
    return choice;
}

const tc_part *tc_outline(tc_str pattern, tc_arena *arena)
{
    parser p = {.rest = pattern, .arena = arena};
    const tc_part *outline = parse_choice(&p);

    return p.lost || p.rest.len > 0 || arena->failed ? NULL : outline;
}
