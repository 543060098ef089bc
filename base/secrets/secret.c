#include "base/secrets/secret.h"

#include <ctype.h>
#include <strings.h>

#include "base/error.h"
#include "base/io/path.h"
#include "base/random.h"
#include "base/secrets/variable.h"

enum { MAX_NAME = 128, MIN_OPAQUE = 20, MIN_POSSIBLE = 8, LONGEST_WORD = 16 };

typedef enum { NAME_PLAIN, NAME_WEAK, NAME_STRONG } name_strength;

/* `tail` is the least number of word characters after the prefix. */
static const struct {
    const char *prefix;
    size_t tail;
    const char *kind;
} formats[] = {
    {"ghp_", 16, "a GitHub token"},
    {"gho_", 16, "a GitHub token"},
    {"ghu_", 16, "a GitHub token"},
    {"ghs_", 16, "a GitHub token"},
    {"ghr_", 16, "a GitHub token"},
    {"github_pat_", 20, "a GitHub token"},
    {"glpat-", 16, "a GitLab token"},
    {"sk-ant-", 16, "an Anthropic key"},
    {"sk-", 16, "a secret API key"},
    {"sk_live_", 12, "a Stripe key"},
    {"sk_test_", 12, "a Stripe key"},
    {"rk_live_", 12, "a Stripe key"},
    {"whsec_", 16, "a webhook secret"},
    {"xoxb-", 10, "a Slack token"},
    {"xoxp-", 10, "a Slack token"},
    {"xoxa-", 10, "a Slack token"},
    {"xoxc-", 10, "a Slack token"},
    {"xapp-", 16, "a Slack token"},
    {"AKIA", 16, "an AWS access key"},
    {"ASIA", 16, "an AWS access key"},
    {"AIza", 30, "a Google API key"},
    {"ya29.", 20, "a Google access token"},
    {"GOCSPX-", 20, "a Google client secret"},
    {"npm_", 36, "an npm token"},
    {"pypi-AgE", 30, "a Python package token"},
    {"hf_", 30, "a Hugging Face token"},
    {"ntn_", 30, "a Notion token"},
    {"lin_api_", 20, "a Linear key"},
    {"figd_", 20, "a Figma token"},
    {"sbp_", 30, "a Supabase token"},
    {"tvly-", 16, "a Tavily key"},
    {"pplx-", 30, "a Perplexity key"},
    {"gsk_", 30, "a Groq key"},
    {"dop_v1_", 30, "a DigitalOcean token"},
    {"shpat_", 20, "a Shopify token"},
    {"ATATT3", 30, "an Atlassian token"},
};

/* Word lists are one string each, in small letters, with a blank on both sides of every word. */
static const char strong_words[] = " pass pwd pw pat jwt bearer authorization cookie credential"
                                   " credentials creds mnemonic secrets ";
static const char weak_words[] = " key keys auth sig signature session pin salt ";
static const char key_kinds[] = " api access private secret license licence master admin service"
                                " subscription signing encryption account app auth functions ";
static const char about_words[] =
    " file path dir directory url uri endpoint host port id name type"
    " mode method provider header env var variable length limit"
    " ms seconds in count ttl timeout expiry enabled required scope scopes helper"
    " command stdin user username email region prefix format ";
static const char settings[] =
    " true false yes no on off none null 0 1 auto default required"
    " enabled disabled optional oauth oauth2 basic bearer token include omit ";

static const char *const strong_endings[] = {"token",      "secret",  "password",  "passwd",
                                             "passphrase", "apikey",  "accesskey", "secretkey",
                                             "privatekey", "passcode"};
static const char *const placeholder_signs[] = {
    "your",   "xxxx",     "****",      "...",       "placeholder", "redacted", "replace",
    "insert", "changeme", "change-me", "change_me", "_here",       "-here",    " here"};

bool tc_secret_is_word_char(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-';
}

static bool listed(const char *list, tc_str word)
{
    char wanted[LONGEST_WORD + sizeof "  "] = " ";

    if (word.len == 0 || word.len > LONGEST_WORD)
        return false;
    for (size_t i = 0; i < word.len; i++) {
        if (!isgraph((unsigned char)word.ptr[i]))
            return false;
        wanted[i + 1] = (char)tolower((unsigned char)word.ptr[i]);
    }
    wanted[word.len + 1] = ' ';
    return strstr(list, wanted) != NULL;
}

static bool has_at(tc_str text, size_t at, const char *part)
{
    size_t len = strlen(part);

    return at <= text.len && len <= text.len - at && strncasecmp(text.ptr + at, part, len) == 0;
}

/* The next run of letters; a capital after a small letter starts a new one. */
static bool next_word(tc_str name, size_t *at, tc_str *word)
{
    size_t start;

    while (*at < name.len && !isalpha((unsigned char)name.ptr[*at]))
        ++*at;
    for (start = *at; *at < name.len && isalpha((unsigned char)name.ptr[*at]); ++*at) {
        if (*at > start && isupper((unsigned char)name.ptr[*at]) &&
            islower((unsigned char)name.ptr[*at - 1]))
            break;
    }
    *word = tc_str_slice(name, start, *at);
    return word->len > 0;
}

static name_strength word_strength(tc_str before, tc_str word)
{
    for (size_t i = 0; i < TC_COUNT(strong_endings); i++) {
        size_t len = strlen(strong_endings[i]);

        if (word.len >= len && has_at(word, word.len - len, strong_endings[i]))
            return NAME_STRONG;
    }
    if (listed(strong_words, word) || (listed(" key keys ", word) && listed(key_kinds, before)))
        return NAME_STRONG;
    return listed(weak_words, word) && !listed(" public ", before) ? NAME_WEAK : NAME_PLAIN;
}

/* TOKEN_FILE and --auth-type are about a credential, and do not hold one. */
static name_strength strength_of(tc_str name)
{
    name_strength best = NAME_PLAIN;
    tc_str before = {0}, word;

    if (name.len > MAX_NAME)
        name = tc_str_slice(name, name.len - MAX_NAME, name.len);
    if (tc_str_starts(name, "--no-"))
        return NAME_PLAIN;
    for (size_t at = 0; next_word(name, &at, &word); before = word) {
        /* Only the last word says for sure what a value is: compare TOKEN_COLOR with API_TOKEN. */
        name_strength strength = word_strength(before, word);

        best = strength == NAME_PLAIN && best != NAME_PLAIN ? NAME_WEAK : strength;
    }
    return listed(about_words, before) ? NAME_PLAIN : best;
}

bool tc_secret_name(tc_str name)
{
    return strength_of(name) != NAME_PLAIN;
}

/* The value comes from elsewhere, and only its address is written here. */
static bool is_reference(tc_str value)
{
    tc_variable variable;

    if (tc_variable_at(&variable, value) && variable.len == value.len)
        return variable.fallback.len == 0;
    return tc_str_starts(value, "op://") || tc_str_starts(value, "$(") ||
           (tc_str_starts(value, "${{") && tc_str_ends(value, "}}"));
}

static bool is_placeholder(tc_str value)
{
    char first = value.ptr[0], last = value.ptr[value.len - 1];
    bool shouted = true;

    if ((first == '<' && last == '>') || (first == '{' && last == '}' && value.len < 40) ||
        (first == '[' && last == ']') || (first == '%' && last == '%'))
        return true;
    for (size_t at = 0; at < value.len; at++) {
        shouted = shouted && (isupper((unsigned char)value.ptr[at]) || value.ptr[at] == '_');
        for (size_t i = 0; value.len <= MAX_NAME && i < TC_COUNT(placeholder_signs); i++) {
            if (has_at(value, at, placeholder_signs[i]))
                return true;
        }
    }
    return shouted && tc_secret_name(value);
}

tc_secret_grade tc_secret_by_place(tc_str value)
{
    value = tc_str_trim(value);
    if (value.len == 0 || is_reference(value))
        return TC_SECRET_NONE;
    return is_placeholder(value) ? TC_SECRET_HIDDEN : TC_SECRET_CERTAIN;
}

tc_secret_grade tc_secret_by_name(tc_str name, tc_str value)
{
    name_strength strength = strength_of(name);
    tc_secret_grade grade;

    if (strength == NAME_PLAIN || listed(settings, value))
        return TC_SECRET_NONE;
    if ((grade = tc_secret_by_place(value)) != TC_SECRET_CERTAIN)
        return grade;
    /* A key file's path is no secret, but a base64 key may start with a slash too. */
    if (tc_path_like(value) && !tc_secret_is_opaque(value))
        return TC_SECRET_HIDDEN;
    if (strength == NAME_STRONG || tc_secret_is_opaque(value))
        return TC_SECRET_CERTAIN;
    return value.len >= MIN_POSSIBLE ? TC_SECRET_POSSIBLE : TC_SECRET_HIDDEN;
}

static size_t word_end(tc_str text, size_t at)
{
    while (at < text.len && tc_secret_is_word_char(text.ptr[at]))
        at++;
    return at;
}

static size_t private_key_length(tc_str text)
{
    const char *end, *close;

    if (!tc_str_starts(text, "-----BEGIN ") ||
        !tc_str_contains(tc_str_slice(text, 0, 48), "PRIVATE KEY"))
        return 0;
    if (!(end = memmem(text.ptr, text.len, "-----END ", 9)))
        return text.len;
    close = memmem(end + 9, text.len - (size_t)(end + 9 - text.ptr), "-----", 5);
    return close ? (size_t)(close + 5 - text.ptr) : text.len;
}

static size_t web_token_length(tc_str text)
{
    size_t end;

    if (!tc_str_starts(text, "eyJ"))
        return 0;
    end = word_end(text, 0);
    if (!has_at(text, end, ".eyJ"))
        return 0;
    end = word_end(text, end + 1);
    return has_at(text, end, ".") ? word_end(text, end + 1) : end;
}

size_t tc_secret_format(const char **kind, tc_str text)
{
    size_t len;

    *kind = "a private key";
    if ((len = private_key_length(text)) > 0)
        return len;
    *kind = "a JSON web token";
    if ((len = web_token_length(text)) > 0)
        return len;
    for (size_t i = 0; text.len > 0 && i < TC_COUNT(formats); i++) {
        size_t start, small = 0, joints = 0;

        if (text.ptr[0] != formats[i].prefix[0] || !tc_str_starts(text, formats[i].prefix))
            continue;
        start = strlen(formats[i].prefix);
        len = word_end(text, start);
        for (size_t at = start; at < len; at++) {
            small += islower((unsigned char)text.ptr[at]) != 0;
            joints += text.ptr[at] == '-' || text.ptr[at] == '_';
        }
        /* Small words with joints between them are a name, such as sk-learn-model-server. */
        if (len - start >= formats[i].tail && (joints < 2 || small + joints < len - start)) {
            *kind = formats[i].kind;
            return len;
        }
    }
    return 0;
}

/* The length of the fixed words of a format that stand at `at`. */
static size_t mark_length(tc_str value, size_t at)
{
    tc_str rest = tc_str_slice(value, at, value.len);

    if (tc_str_starts(rest, "-----BEGIN ") || tc_str_starts(rest, "-----END ")) {
        const char *close = memchr(rest.ptr + 5, '-', rest.len - 5);

        return close ? (size_t)(close - rest.ptr) : 0;
    }
    if (tc_str_starts(rest, "eyJ") && (at == 0 || value.ptr[at - 1] == '.'))
        return 3;
    for (size_t i = 0; at == 0 && i < TC_COUNT(formats); i++) {
        if (tc_str_starts(rest, formats[i].prefix))
            return strlen(formats[i].prefix);
    }
    return 0;
}

void tc_secret_stand_in(char *out, tc_str value, unsigned seed)
{
    tc_random random = {seed};

    for (size_t at = 0, kept = 0; at < value.len; at++) {
        unsigned char c = (unsigned char)value.ptr[at];

        kept = at < kept ? kept : at + mark_length(value, at);
        if (at < kept || !isalnum(c))
            out[at] = (char)c;
        else if (isdigit(c))
            out[at] = (char)('0' + tc_random_below(&random, 10));
        else /* few letters, so that hexadecimal stays so and no word comes of them */
            out[at] = (char)((isupper(c) ? 'A' : 'a') + tc_random_below(&random, 6));
    }
}

/* Written names change between digits, small and capital letters seldom, and keys all the time. */
bool tc_secret_is_opaque(tc_str word)
{
    size_t digit_changes = 0, case_changes = 0, digits = 0, hex = 0;

    if (word.len < MIN_OPAQUE)
        return false;
    for (size_t i = 0; i < word.len; i++) {
        unsigned char c = (unsigned char)word.ptr[i],
                      before = i ? (unsigned char)word.ptr[i - 1] : 0;

        digits += isdigit(c) != 0;
        hex += isxdigit(c) || c == '-';
        digit_changes += isalnum(c) && isalnum(before) && !isdigit(c) != !isdigit(before);
        case_changes += isupper(c) && islower(before);
    }
    if (hex == word.len && word.len >= 32 && digits > 0)
        return true;
    return (digit_changes + 2 * case_changes) * 3 >= word.len ||
           (digit_changes >= 5 && digit_changes * 8 >= word.len);
}
