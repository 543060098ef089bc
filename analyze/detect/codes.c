#include "analyze/detect/codes.h"

#include <strings.h>

static bool stands_for(const char *item, const char *code)
{
    size_t len = strlen(item) - (tc_str_ends(tc_str_of(item), ".*") ? 2 : 0);

    return strncasecmp(item, code, len) == 0 && (code[len] == '\0' || code[len] == '.');
}

bool tc_code_is_chosen(tc_code_choice choice, const char *code)
{
    for (size_t i = 0; i < choice.count; i++)
        if (stands_for(choice.items[i], code))
            return true;
    return choice.count == 0;
}

tc_status tc_code_choice_check(tc_code_choice choice, const tc_detector *detector, tc_error *err)
{
    for (size_t i = 0; !detector->external && i < choice.count; i++) {
        size_t rule = 0;

        while (rule < detector->rule_count &&
               !stands_for(choice.items[i], detector->rules[rule].code))
            rule++;
        if (rule == detector->rule_count)
            return tc_fail(err, TC_EINPUT,
                           "the pack %s has no code %s; 'rules list' shows its codes",
                           detector->name, choice.items[i]);
    }
    return TC_OK;
}
