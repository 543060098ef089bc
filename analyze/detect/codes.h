/* Choosing codes, as --code does. */
#ifndef TC_CODES_H
#define TC_CODES_H

#include "analyze/detect/detector.h"

/* Each item is a code, or a family such as "SCOPE" or "SCOPE.*". No items choose every code. */
typedef struct {
    const char *const *items;
    size_t count;
} tc_code_choice;

bool tc_code_is_chosen(tc_code_choice choice, const char *code);

/* Fails on an item that names no code of a pack. An external scanner's codes are not known. */
tc_status tc_code_choice_check(tc_code_choice choice, const tc_detector *detector, tc_error *err);

#endif
