/* What go.mod, lock files and their like say about how source is served. */
#include "base/json/json.h"
#include "harvest/extract/core/project/project.h"
#include "harvest/extract/core/words.h"

/* A package that is unpacked or installed says in NAME.dist-info/METADATA what it needs. */
bool tc_is_manifest(const char *path)
{
    return !tc_path_set_aside(path) &&
           (tc_str_ends(tc_str_of(path), ".dist-info/METADATA") ||
            tc_word_in(tc_path_name(tc_str_of(path)),
                       "go.mod package.json pyproject.toml uv.lock poetry.lock "
                       "requirements.txt .python-version PKG-INFO"));
}

static long version_at(tc_str text)
{
    enum { PART_LIMIT = 1000 };
    long version = 0;
    size_t at = 0;

    for (int place = 0; place < 3; place++) {
        long part = 0;

        for (; at < text.len && text.ptr[at] >= '0' && text.ptr[at] <= '9'; at++)
            part = (part * 10 + text.ptr[at] - '0') % PART_LIMIT;
        at += at < text.len && text.ptr[at] == '.';
        version = version * PART_LIMIT + part;
    }
    return version;
}

/* The highest lower bound on a line such as `fastmcp[cli] <4, >=2.13` raises the version. */
static void raise_to(long *version, tc_str text, const char *subject)
{
    for (const char *found; (found = memmem(text.ptr, text.len, subject, strlen(subject)));) {
        size_t at = (size_t)(found - text.ptr) + strlen(subject);
        bool bounds_below = true;

        if (at < text.len && text.ptr[at] == '[')
            while (at < text.len && text.ptr[at++] != ']')
                continue;
        for (; at < text.len && text.ptr[at] && strchr("0123456789.,<>=!~^ (\"", text.ptr[at]);
             at++) {
            long bound = version_at(tc_str_slice(text, at, at + 16));

            if (strchr("<!>~^,", text.ptr[at]))
                bounds_below = !strchr("<!", text.ptr[at]);
            if (bound && bounds_below && bound > *version)
                *version = bound;
            bounds_below &= !bound;
        }
        text = tc_str_slice(text, at, text.len);
    }
}

static void read_go_module(tc_project *project, size_t file, tc_str text)
{
    for (tc_str line; tc_str_split(&text, '\n', &line);) {
        if (!tc_str_starts(line, "module "))
            continue;
        line = tc_str_trim(tc_str_slice(line, strlen("module "), line.len));
        project->out_of_memory |= !tc_map_set(&project->go_modules, line, file);
    }
}

static void read_package(tc_project *project, size_t file, tc_str text)
{
    enum { MAX_BYTES = 256 << 10 };
    json_t *package = NULL;
    tc_str name;

    if (text.len > MAX_BYTES || tc_json_parse(&package, text, 0, NULL, NULL) != TC_OK)
        return;
    name = tc_json_get_str(package, "name");
    project->out_of_memory |= name.len && !tc_map_set(&project->packages, name, file);
    json_decref(package);
}

void tc_project_read_manifest(tc_project *project, size_t file, tc_str text)
{
    tc_str name = tc_path_name(tc_str_of(project->files[file].path));

    if (!tc_str_ends(name, ".lock") && tc_mentions(text, "mcp modelcontextprotocol"))
        project->speaks_mcp = true;
    if (tc_str_is(name, "go.mod"))
        read_go_module(project, file, text);
    if (tc_str_is(name, "package.json"))
        read_package(project, file, text);
    if (tc_str_is(name, ".python-version") && version_at(text) > project->pins.python)
        project->pins.python = version_at(text);
    raise_to(&project->pins.python, text, "requires-python");
    raise_to(&project->pins.python, text, "Requires-Python:");
    raise_to(&project->pins.fastmcp, text, "\nname = \"fastmcp\"\nversion");
    raise_to(&project->pins.fastmcp, text, "\nName: fastmcp\nVersion:");
    raise_to(&project->pins.fastmcp, text, "fastmcp");
}
