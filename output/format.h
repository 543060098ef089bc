/*
 * What a format is made of. output/formats/NAME.c defines `const tc_format tc_NAME_format`; the
 * build lists it, and every command that gives its view offers it.
 */
#ifndef TC_FORMAT_H
#define TC_FORMAT_H

#include "base/json/json.h"
#include "base/secrets/redact.h"
#include "output/style.h"

typedef unsigned tc_views;
enum {
    TC_VIEW_PROSE = 1 << 0,  /* blocks, for people */
    TC_VIEW_DATA = 1 << 1,   /* one object of members and lists */
    TC_VIEW_ROWS = 1 << 2,   /* one flat list */
    TC_VIEW_ALERTS = 1 << 3, /* members and lists that tell of findings at places in files */
};

typedef enum {
    TC_BLOCK_NONE,
    TC_BLOCK_HEADING,
    TC_BLOCK_PARAGRAPH,
    TC_BLOCK_FACT,
    TC_BLOCK_ITEM,
    TC_BLOCK_LINE,
    TC_BLOCK_TABLE,
    TC_BLOCK_ASIDE,
} tc_block_kind;

/* A stretch of a block's text, up to the next. In a table it is a cell. */
typedef struct {
    size_t start;
    tc_tint tint;
} tc_piece;

typedef struct {
    tc_block_kind kind;
    size_t depth;      /* or a heading's level */
    const char *label; /* of a fact, or a table's columns */
    tc_buf text;
    tc_piece *pieces;
    size_t count, cap;
} tc_block;

tc_str tc_block_piece(const tc_block *block, size_t index);

enum { TC_MAX_TABLE_COLUMNS = 24 };

typedef struct {
    tc_str heading;
    bool right, foreign;
} tc_column;

/* Fills in a table's columns and counts them. There is always one. */
static inline size_t tc_block_columns(tc_column out[TC_MAX_TABLE_COLUMNS], const tc_block *block)
{
    tc_str rest = tc_str_of(block->label), heading = {0};
    size_t count = 0;

    do {
        tc_column *next = &out[count++];

        tc_str_split(&rest, '|', &heading);
        next->right = tc_str_starts(heading, ">");
        next->foreign = tc_str_starts(heading, "`");
        next->heading = tc_str_slice(heading, next->right || next->foreign, heading.len);
    } while (rest.len && count < TC_MAX_TABLE_COLUMNS);
    return count;
}

typedef struct tc_format tc_format;

typedef struct {
    const tc_format *format;
    tc_buf *out;
    tc_style style;
    const tc_secrets *secrets; /* may be NULL */
    tc_buf asides;             /* lines for standard error, which the caller takes */

    /* For formats to read. */
    tc_block block;
    tc_block_kind previous; /* the kind of the last block written; none at the start */
    bool gap;               /* an empty line was asked for since then */
    json_t *stamp;
    const char *key, *columns; /* of the open list */
    size_t members, rows;      /* written so far: members of the data, rows of the open list */

    /* For formats to keep. */
    size_t margin; /* the depth at which the current list began */
    json_t *kept;  /* what cannot be streamed; released with the document */
} tc_doc;

/* A format leaves out the functions that its view has no use for. Values are lent. */
struct tc_format {
    const char *name;
    tc_views view;
    void (*block)(tc_doc *doc, const tc_block *block);
    void (*member)(tc_doc *doc, const char *key, json_t *value);
    void (*open_list)(tc_doc *doc);
    void (*row)(tc_doc *doc, json_t *row);
    void (*close_list)(tc_doc *doc);
    void (*end)(tc_doc *doc);
    size_t comment_bytes; /* the most that a comment on a pull request may hold; 0: not for those */
};

/* Text first, and NULL after the last. */
extern const tc_format *const tc_formats[];

#endif
