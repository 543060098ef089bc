/*
 * tree-sitter's memory, which goes through an allocator of ours for two reasons. A few megabytes of
 * dense input can take it a gigabyte, so it must be stopped. And version 0.20 counts a node's
 * children in 16 bits, so that on an error inside 65,536 open brackets it frees a wrong address.
 */
#ifndef TC_EXTRACT_PARSER_MEMORY_H
#define TC_EXTRACT_PARSER_MEMORY_H

#include <stddef.h>

enum { TC_PARSER_MAX_BYTES = 192 << 20, TC_PARSER_CPU_SECONDS = 10 };

/* Starts this thread's account. Gives a flag, for the parser, that is set at either limit. */
const size_t *tc_parser_memory_begin(void);

/* Frees all that tree-sitter has allocated since: parsers, trees and cursors are then gone. */
void tc_parser_memory_end(void);

#endif
