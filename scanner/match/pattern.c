#include "scanner/match/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/text.h"

/*
 * PCRE2 counts its match limit anew at each starting point, so it never stops a pattern that is
 * merely quadratic. On a long text we run a form that reports each move, and count those.
 */
enum { FOR_ASCII, FOR_UNICODE, FOR_LONG_TEXT, FORMS };

/* Callouts read captures, so there must be room for those of the longest pattern. */
enum { MAX_CAPTURES = 256 };

struct tc_pattern {
    tc_str source;
    pthread_mutex_t lock;
    pcre2_code *compiled[FORMS];              /* under the lock */
    _Atomic(const pcre2_code *) ready[FORMS]; /* as machine code; each may be the Unicode form */
};

struct tc_matcher {
    pcre2_match_data *data;
    pcre2_match_context *settings;
    pcre2_jit_stack *stack;
    tc_context *context;
    size_t position, moves_left;
    const char *reason;
};

tc_pattern *tc_pattern_new(tc_str source)
{
    tc_pattern *pattern = calloc(1, sizeof *pattern);

    if (!pattern || pthread_mutex_init(&pattern->lock, NULL) != 0) {
        free(pattern);
        return NULL;
    }
    pattern->source = source;
    return pattern;
}

void tc_pattern_free(tc_pattern *pattern)
{
    if (!pattern)
        return;
    for (int form = 0; form < FORMS; form++)
        pcre2_code_free(pattern->compiled[form]);
    pthread_mutex_destroy(&pattern->lock);
    free(pattern);
}

tc_str tc_pattern_source(const tc_pattern *pattern)
{
    return pattern->source;
}

/* A pattern that speaks of Unicode has no ASCII form, and a huge one has no form that reports. */
static pcre2_code *compile(tc_pattern *pattern, int form, int *error)
{
    uint32_t options = PCRE2_CASELESS | PCRE2_NEVER_BACKSLASH_C | PCRE2_DUPNAMES;
    PCRE2_SIZE offset;

    if (form != FOR_ASCII)
        options |= PCRE2_UTF | PCRE2_UCP;
    if (form == FOR_LONG_TEXT)
        options |= PCRE2_AUTO_CALLOUT;
    if (!pattern->compiled[form] && (form != FOR_ASCII || tc_text_is_ascii(pattern->source)))
        pattern->compiled[form] = pcre2_compile((PCRE2_SPTR)pattern->source.ptr,
                                                pattern->source.len, options, error, &offset, NULL);
    if (!pattern->compiled[form] && form != FOR_UNICODE)
        return compile(pattern, FOR_UNICODE, error);
    return pattern->compiled[form];
}

static int check_callout(pcre2_callout_enumerate_block *block, void *err)
{
    tc_str question = {(const char *)block->callout_string, block->callout_string_length};

    return tc_context_check_question(question, err) != TC_OK;
}

tc_status tc_pattern_check(tc_pattern *pattern, tc_error *err)
{
    int error = 0;
    uint32_t captures = 0;
    const pcre2_code *code = compile(pattern, FOR_ASCII, &error);

    if (!code) {
        PCRE2_UCHAR cause[160];

        pcre2_get_error_message(error, cause, sizeof cause);
        return tc_fail(err, TC_EINPUT, "bad pattern: %s", (const char *)cause);
    }
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &captures);
    if (captures >= MAX_CAPTURES)
        return tc_fail(err, TC_EINPUT, "the pattern has %d capturing groups or more; write (?:...)",
                       MAX_CAPTURES);
    return pcre2_callout_enumerate(code, check_callout, err) == 0 ? TC_OK : TC_EINPUT;
}

static const pcre2_code *ready_code(tc_pattern *pattern, int form)
{
    const pcre2_code *ready = atomic_load_explicit(&pattern->ready[form], memory_order_acquire);
    int error;

    if (ready)
        return ready;
    pthread_mutex_lock(&pattern->lock);

    pcre2_code *code = compile(pattern, form, &error);

    /* If it stands in for another form, a thread may be running it already. */
    if (code && !atomic_load(&pattern->ready[form]) &&
        code != atomic_load(&pattern->ready[FOR_UNICODE]))
        pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    if (code == pattern->compiled[FOR_UNICODE])
        atomic_store(&pattern->ready[FOR_UNICODE], code);
    atomic_store(&pattern->ready[form], code);
    pthread_mutex_unlock(&pattern->lock);
    return code;
}

static int count_move(tc_matcher *matcher, size_t position)
{
    size_t distance =
        position > matcher->position ? position - matcher->position : matcher->position - position;

    if (distance >= matcher->moves_left)
        return PCRE2_ERROR_MATCHLIMIT;
    matcher->moves_left -= distance + 1;
    matcher->position = position;
    return 0;
}

/* Asks about the group that closed last. Returning 1 makes PCRE2 try another way to match. */
static int answer_callout(pcre2_callout_block *block, void *data)
{
    tc_matcher *matcher = data;

    if (!block->callout_string)
        return count_move(matcher, block->current_position);

    tc_str question = {(const char *)block->callout_string, block->callout_string_length};
    tc_str subject = {(const char *)block->subject, block->subject_length};
    const PCRE2_SIZE *group = &block->offset_vector[2 * (size_t)block->capture_last];
    tc_str text = block->capture_last ? tc_str_slice(subject, group[0], group[1]) : TC_STR("");

    return !tc_context_ask(matcher->context, question, text);
}

tc_matcher *tc_matcher_new(tc_context *context)
{
    tc_matcher *matcher = calloc(1, sizeof *matcher);

    if (!matcher)
        return NULL;
    matcher->data = pcre2_match_data_create(MAX_CAPTURES, NULL);
    matcher->settings = pcre2_match_context_create(NULL);
    if (!matcher->data || !matcher->settings) {
        tc_matcher_free(matcher);
        return NULL;
    }
    matcher->stack = pcre2_jit_stack_create(TC_MATCH_STACK_BYTES, TC_MATCH_STACK_BYTES, NULL);
    pcre2_jit_stack_assign(matcher->settings, NULL, matcher->stack);
    pcre2_set_match_limit(matcher->settings, TC_MATCH_LIMIT);
    pcre2_set_heap_limit(matcher->settings, TC_MATCH_STACK_BYTES / 1024);
    pcre2_set_callout(matcher->settings, answer_callout, matcher);
    matcher->context = context;
    return matcher;
}

void tc_matcher_free(tc_matcher *matcher)
{
    if (!matcher)
        return;
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->settings);
    pcre2_jit_stack_free(matcher->stack);
    free(matcher);
}

static const char *reason_for(int error)
{
    switch (error) {
    case PCRE2_ERROR_MATCHLIMIT:
        return "a pattern hit the match limit";
    case PCRE2_ERROR_JIT_STACKLIMIT:
    case PCRE2_ERROR_HEAPLIMIT:
    case PCRE2_ERROR_DEPTHLIMIT:
        return "a pattern hit the limit on backtracking memory";
    default:
        return "a pattern could not be run on this text";
    }
}

tc_answer tc_pattern_find(tc_span *out, tc_pattern *pattern, tc_str text, tc_matcher *matcher)
{
    int form = FOR_LONG_TEXT;

    if (text.len <= TC_LONG_TEXT_BYTES)
        form = tc_text_is_ascii(text) ? FOR_ASCII : FOR_UNICODE;
    matcher->position = 0;
    matcher->moves_left =
        text.len < TC_MAX_MOVES / TC_MOVES_A_BYTE ? text.len * TC_MOVES_A_BYTE : TC_MAX_MOVES;

    int result = pcre2_match(ready_code(pattern, form), (PCRE2_SPTR)(text.ptr ? text.ptr : ""),
                             text.len, 0, 0, matcher->data, matcher->settings);

    if (result == PCRE2_ERROR_NOMATCH)
        return TC_NO;
    if (result < 0) {
        matcher->reason = reason_for(result);
        return TC_UNDECIDED;
    }

    const PCRE2_SIZE *match = pcre2_get_ovector_pointer(matcher->data);

    *out = (tc_span){match[0] < match[1] ? match[0] : match[1], match[1]};
    return TC_YES;
}

const char *tc_matcher_reason(const tc_matcher *matcher)
{
    return matcher->reason;
}
