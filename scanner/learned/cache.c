/* The file is a log of records, each with its own checksum, to which every process appends. */
#include "scanner/learned/cache.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/hash.h"
#include "base/io/folders.h"
#include "base/io/write_file.h"

/* Saving as we go, so that a long first run that is stopped was not in vain. */
enum { RECORDS_A_WRITE = 1024, FEWEST_SLOTS = 1024 };

typedef struct {
    tc_cache_key key;
    float score;
    uint32_t check;
} record;

struct tc_cache {
    pthread_mutex_t lock;
    bool opened;
    record *records;
    size_t count, cap;
    size_t saved, added;
    uint32_t *slots; /* open addressing: a record's index plus one */
    size_t slot_count;
    char path[];
};

tc_cache *tc_cache_new(const char *path)
{
    size_t len = path ? strlen(path) : 0;
    tc_cache *cache = calloc(1, sizeof *cache + len + 1);

    if (!cache || pthread_mutex_init(&cache->lock, NULL) != 0) {
        free(cache);
        return NULL;
    }
    memcpy(cache->path, path ? path : "", len);
    return cache;
}

static uint32_t check_of(const record *r)
{
    return (uint32_t)tc_hash64((tc_str){(const char *)r, offsetof(record, check)});
}

/* The slot that holds the key, or else the free one where it belongs. */
static uint32_t *slot_of(const tc_cache *cache, const tc_cache_key *key)
{
    size_t at;

    for (memcpy(&at, key->bytes, sizeof at);; at++) {
        uint32_t *slot = &cache->slots[at & (cache->slot_count - 1)];

        if (!*slot || memcmp(&cache->records[*slot - 1].key, key, sizeof *key) == 0)
            return slot;
    }
}

static bool make_room(tc_cache *cache, size_t count)
{
    size_t slot_count = FEWEST_SLOTS;
    uint32_t *slots;

    if (2 * count <= cache->slot_count)
        return true;
    while (slot_count < 2 * count)
        slot_count *= 2;
    if (!(slots = calloc(slot_count, sizeof *slots)))
        return false;
    free(cache->slots);
    cache->slots = slots;
    cache->slot_count = slot_count;
    for (size_t i = 0; i < cache->count; i++)
        *slot_of(cache, &cache->records[i].key) = (uint32_t)i + 1;
    return true;
}

/* Reads the sound records, or the newer half of a full file, and returns the size of the file. */
static size_t read_records(tc_cache *cache, int file)
{
    struct stat facts;

    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode))
        return 0;

    size_t held = (size_t)facts.st_size / sizeof(record);
    size_t wanted = held < TC_CACHE_MAX_SCORES ? held : TC_CACHE_MAX_SCORES / 2;

    if (!TC_RESERVE(cache->records, cache->cap, wanted + 1))
        return 0;

    ssize_t got = pread(file, cache->records, wanted * sizeof(record),
                        (off_t)((held - wanted) * sizeof(record)));

    for (ssize_t i = 0; i < got / (ssize_t)sizeof(record); i++)
        if (cache->records[i].check == check_of(&cache->records[i]))
            cache->records[cache->count++] = cache->records[i];
    return (size_t)facts.st_size;
}

static void open_file(tc_cache *cache)
{
    int file = open(cache->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

    cache->opened = true;
    if (file < 0)
        return;

    size_t size = read_records(cache, file);
    tc_str kept = {(const char *)cache->records, cache->count * sizeof(record)};

    close(file);
    cache->saved = cache->count;
    /* A file that cannot be cut down or mended must not grow. */
    if (kept.len != size && tc_write_file(cache->path, kept, NULL) != TC_OK)
        cache->path[0] = '\0';
    make_room(cache, cache->count);
}

static void save(tc_cache *cache)
{
    size_t size = (cache->count - cache->saved) * sizeof(record);
    int file = -1;

    if (size > 0 && cache->path[0] && tc_make_parent_folders(cache->path, NULL) == TC_OK)
        file = open(cache->path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600);
    if (file >= 0) {
        if (write(file, cache->records + cache->saved, size) != (ssize_t)size)
            cache->path[0] = '\0';
        close(file);
    }
    cache->saved = cache->count;
}

void tc_cache_free(tc_cache *cache)
{
    if (!cache)
        return;
    save(cache);
    pthread_mutex_destroy(&cache->lock);
    free(cache->records);
    free(cache->slots);
    free(cache);
}

bool tc_cache_find(float *score, tc_cache *cache, tc_cache_key key)
{
    if (!cache)
        return false;
    pthread_mutex_lock(&cache->lock);
    if (!cache->opened)
        open_file(cache);

    uint32_t place = cache->slots ? *slot_of(cache, &key) : 0;

    if (place)
        *score = cache->records[place - 1].score;
    pthread_mutex_unlock(&cache->lock);
    return place != 0;
}

void tc_cache_add(tc_cache *cache, tc_cache_key key, float score)
{
    record added = {key, score};

    if (!cache)
        return;
    added.check = check_of(&added);
    pthread_mutex_lock(&cache->lock);
    if (!cache->opened)
        open_file(cache);
    cache->added++;
    if (cache->count < TC_CACHE_MAX_SCORES && make_room(cache, cache->count + 1) &&
        TC_RESERVE(cache->records, cache->cap, cache->count + 1)) {
        cache->records[cache->count++] = added;
        *slot_of(cache, &key) = (uint32_t)cache->count;
    }
    if (cache->count - cache->saved >= RECORDS_A_WRITE)
        save(cache);
    pthread_mutex_unlock(&cache->lock);
}

size_t tc_cache_added(tc_cache *cache)
{
    if (!cache)
        return 0;
    pthread_mutex_lock(&cache->lock);

    size_t added = cache->added;

    pthread_mutex_unlock(&cache->lock);
    return added;
}
