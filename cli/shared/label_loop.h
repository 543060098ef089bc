/* Labelling at the keyboard. */
#ifndef CLI_LABEL_LOOP_H
#define CLI_LABEL_LOOP_H

#include "analyze/label/queue.h"
#include "cli/cli.h"

/* Shows each finding and reads a verdict from stdin. Each label is committed as it is given. */
tc_status cli_label_loop(cli_context *cli, const tc_label_queue *queue, const char *by,
                         tc_error *err);

#endif
