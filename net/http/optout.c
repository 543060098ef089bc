#include "net/http/optout.h"

#include "base/io/reader.h"

/* "host/path", without slashes at the end. */
static void put_key(tc_buf *key, const tc_url *url)
{
    tc_buf_puts(key, url->host);
    tc_url_put_base(key, url->path);
}

tc_status tc_opt_out_add(tc_opt_out *list, tc_str line, tc_error *err)
{
    const char *comment = line.len ? memchr(line.ptr, '#', line.len) : NULL;
    tc_buf text = {0};
    tc_url url = {0};
    tc_status status;

    line = tc_str_trim(tc_str_slice(line, 0, comment ? (size_t)(comment - line.ptr) : line.len));
    if (line.len == 0)
        return TC_OK;
    if (tc_str_starts(line, "*.") || tc_str_starts(line, "."))
        line = tc_str_slice(line, line.ptr[0] == '*' ? 2 : 1, line.len);
    tc_buf_puts(&text, tc_str_contains(line, ":/") ? "" : "https://");
    tc_buf_put(&text, line);
    status = tc_url_parse(&url, tc_buf_text(&text), NULL, err);
    if (status == TC_OK && (strpbrk(url.host, "*,;\"'") || strchr(url.path, '*')))
        status = tc_fail(err, TC_EINPUT, "write one host or URL a line, without patterns");
    if (status == TC_OK && !strpbrk(url.host, ".:") && strcmp(url.host, "localhost") != 0)
        status = tc_fail(err, TC_EINPUT, "%s is not a whole host name", url.host);
    if (status == TC_OK) {
        tc_buf_clear(&text);
        put_key(&text, &url);
        if (text.failed || !tc_map_put(&list->entries, tc_buf_str(&text), NULL))
            status = tc_fail_memory(err);
    }
    tc_url_free(&url);
    tc_buf_free(&text);
    return status;
}

tc_status tc_opt_out_read(tc_opt_out *list, const char *path, tc_error *err)
{
    tc_reader *reader = NULL;
    tc_str line;
    tc_status status = tc_reader_open(&reader, path, err);

    if (status != TC_OK)
        return status;
    while (status == TC_OK && (status = tc_reader_line(reader, &line, err)) == TC_OK && line.ptr)
        if ((status = tc_opt_out_add(list, line, err)) != TC_OK)
            tc_error_prefix(err, "%s:%zu", tc_reader_name(reader), tc_reader_line_number(reader));
    tc_reader_close(reader);
    return status;
}

bool tc_opt_out_covers(const tc_opt_out *list, const tc_url *url)
{
    size_t host_len = strlen(url->host);
    tc_buf key = {0};
    bool covered;

    if (list->entries.count == 0)
        return false;
    put_key(&key, url);
    covered = key.failed;
    for (size_t from = 1; !covered && from < host_len; from++)
        if (url->host[from - 1] == '.')
            covered = tc_map_find(&list->entries, tc_str_of(url->host + from)) != NULL;
    for (size_t to = host_len; !covered && to <= key.len; to++)
        if (to == key.len || key.data[to] == '/')
            covered = tc_map_find(&list->entries, (tc_str){key.data, to}) != NULL;
    tc_buf_free(&key);
    return covered;
}

void tc_opt_out_free(tc_opt_out *list)
{
    tc_map_free(&list->entries);
}
