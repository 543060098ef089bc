/* The parts of `label`: its files, where a path of "-" is stdin or stdout, and the keyboard. */
#ifndef CLI_LABEL_H
#define CLI_LABEL_H

#include "analyze/detect/codes.h"
#include "analyze/label/queue.h"
#include "cli/cli.h"

/* `by` is for the labels that do not say who gave them. */
tc_status cli_labels_import(cli_context *cli, const char *path, const char *by, tc_error *err);

/* Without `force`, neither loses anything that the file holds. */
tc_status cli_labels_export(cli_context *cli, const char *path, bool force, tc_error *err);
tc_status cli_labels_examples(cli_context *cli, const char *path, bool force, tc_code_choice codes,
                              tc_error *err);

/* Shows each finding and reads a verdict from stdin. Each label is committed as it is given. */
tc_status cli_label_loop(cli_context *cli, const tc_label_queue *queue, const char *by,
                         tc_error *err);

#endif
