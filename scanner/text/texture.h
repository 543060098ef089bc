/* What is unusual about a text, found in one quick pass so that ordinary text can skip the rest. */
#ifndef TC_TEXTURE_H
#define TC_TEXTURE_H

#include "base/str.h"

enum {
    TC_TEXT_NON_ASCII = 1 << 0,
    TC_TEXT_CONTROLS = 1 << 1, /* other than tabs and line breaks */
    TC_TEXT_SPACED = 1 << 2,   /* a tab, or two white-space characters in a row */
};

unsigned tc_texture(tc_str text);

#endif
