/* The results of `vocab`, as text and as data. A new JSON value is NULL when memory runs out. */
#ifndef TC_RENDER_VOCAB_H
#define TC_RENDER_VOCAB_H

#include "analyze/detect/stamp.h"
#include "analyze/money/accuracy.h"
#include "analyze/money/guard.h"
#include "analyze/money/name_union.h"
#include "analyze/money/vocab.h"
#include "analyze/stats/show.h"
#include "output/rows.h"
#include "output/table.h"

/* vocab_text.c */

void tc_put_vocab(tc_buf *out, tc_style style, const tc_vocab *vocab);
void tc_put_vocab_names(tc_buf *out, tc_style style, const tc_vocab *vocab);

/* With `every_tool`, lists each unguarded tool with its reason instead of the commonest names. */
void tc_put_guard_report(tc_buf *out, tc_style style, const tc_guard_report *report,
                         bool every_tool);
void tc_put_accuracy(tc_buf *out, tc_style style, const tc_accuracy *accuracy);
void tc_put_judged_tools(tc_buf *out, tc_style style, const tc_judged_tools *tools);
void tc_put_vocab_stamp(tc_buf *out, tc_style style, const tc_stamp *stamp,
                        const tc_lexicon *lexicon);

/* vocab_data.c */

#define TC_VOCAB_COLUMNS "snapshot,source,figure,value," TC_RATE_COLUMNS
#define TC_JUDGED_COLUMNS "source,server,tool,moves_money,kind,reason"
#define TC_VERDICT_COLUMNS TC_JUDGED_COLUMNS ",tier,confirmed,claims_read_only,verb,object,snapshot"
#define TC_NAME_COLUMNS "name,kind,count,unit,distinct_lists,rank,coverage,source,snapshot"
#define TC_UNION_COLUMNS "name,kind,servers,files"

json_t *tc_vocab_stamp_json(const tc_stamp *stamp, const tc_lexicon *lexicon);
json_t *tc_vocab_json(const tc_vocab *vocab);

/* One row for each number and rate of tc_vocab_json. */
void tc_vocab_rows(tc_rows *rows, const tc_vocab *vocab);

json_t *tc_verdict_json(const tc_snapshot *snapshot, const tc_subject *subject, size_t tool,
                        const tc_money_verdict *verdict);
json_t *tc_vocab_name_json(const tc_vocab *vocab, size_t place);
json_t *tc_union_name_json(const tc_union_name *name);
json_t *tc_judged_tool_json(const tc_judged_tool *tool);
json_t *tc_guard_report_json(const tc_guard_report *report);

/* Everything but the list of mistakes. */
json_t *tc_accuracy_json(const tc_accuracy *accuracy);

#endif
