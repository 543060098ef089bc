#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/text.h"
#include "scanner/definition/listing.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_object_seed(1);
    fuzz_one((tc_str){(const char *)data, size});
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    abort();
}

bool fuzz_accepted(tc_status status, const tc_error *err)
{
    if (status == TC_OK)
        return true;
    if (status != TC_EINPUT && status != TC_ELIMIT)
        fuzz_fail(__FILE__, __LINE__, err->text);
    REQUIRE(err->text[0]);
    return false;
}

void fuzz_require_same(tc_str a, tc_str b)
{
    tc_buf shown = {0};

    if (tc_str_equal(a, b))
        return;
    tc_buf_puts(&shown, "these differ:\n");
    tc_put_visible(&shown, a);
    tc_buf_putc(&shown, '\n');
    tc_put_visible(&shown, b);
    fuzz_fail(__FILE__, __LINE__, tc_buf_text(&shown));
}

const char *fuzz_file(tc_str content)
{
    static char path[32];
    static int fd = -1;

    if (fd < 0) {
        REQUIRE((fd = memfd_create("input", 0)) >= 0);
        (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    }
    REQUIRE(ftruncate(fd, 0) == 0);
    REQUIRE(pwrite(fd, content.ptr, content.len, 0) == (ssize_t)content.len);
    return path;
}

tc_str fuzz_text(tc_buf *out, tc_str input)
{
    tc_text_repair(out, input);
    return tc_buf_str(out);
}

/* Lists the findings, one a line. False when some rule could not be decided. */
static bool list_findings(tc_buf *out, tc_scanner *scanner, const tc_server *server)
{
    tc_findings findings = {0};
    bool whole;

    REQUIRE(tc_scan_server(scanner, server, TC_FIELDS_ALL, &findings, NULL) == TC_OK);
    for (size_t i = 0; i < findings.count; i++) {
        const tc_finding *finding = &findings.items[i];

        REQUIRE(finding->tool < server->tool_count);
        REQUIRE(finding->start <= finding->end && finding->end <= finding->text.len);
        REQUIRE(tc_text_is_utf8(tc_finding_evidence(finding)));
        REQUIRE(tc_text_is_utf8(finding->location));
        tc_buf_printf(out, "%s %d tool %zu %.*s %zu-%zu\n", finding->code, (int)finding->severity,
                      finding->tool, TC_STR_ARG(finding->location), finding->start, finding->end);
    }
    whole = findings.unscanned_count == 0;
    tc_findings_free(&findings);
    return whole;
}

void fuzz_compare_scans(tc_scanner *plain, tc_scanner *filtered, const json_t *tools)
{
    tc_buf expected = {0}, found = {0};
    tc_arena arena = {0};
    tc_error err = {{0}};
    tc_server server;

    if (fuzz_accepted(tc_server_from_json(&server, tools, &arena, &err), &err) &&
        list_findings(&expected, plain, &server) && list_findings(&found, filtered, &server))
        fuzz_require_same(tc_buf_str(&expected), tc_buf_str(&found));
    tc_buf_free(&expected);
    tc_buf_free(&found);
    tc_arena_free(&arena);
}
