/* The model has learnt English. This tells the sentences on which its score means little. */
#ifndef TC_LANGUAGE_H
#define TC_LANGUAGE_H

#include "scanner/learned/pieces.h"

bool tc_is_foreign(tc_str sentence, tc_pieces *scratch);

#endif
