#include "net/http/lookup.h"

#include <netdb.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "net/http/address.h"

struct tc_lookup {
    atomic_int state;
    atomic_int owners; /* the caller and the thread; the last to leave frees it */
    char host[];
};

static void *resolve(void *context)
{
    tc_lookup *lookup = context;
    tc_lookup_state state = TC_LOOKUP_NO_OBJECTION;
    struct addrinfo *found = NULL;

    if (getaddrinfo(lookup->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) ==
        0) {
        for (const struct addrinfo *each = found; each; each = each->ai_next) {
            tc_address address;

            if (!tc_address_of_socket(&address, each->ai_addr) || !tc_address_is_public(&address))
                state = TC_LOOKUP_PRIVATE;
        }
        freeaddrinfo(found);
    }
    atomic_store(&lookup->state, (int)state);
    tc_lookup_free(lookup);
    return NULL;
}

tc_lookup *tc_lookup_start(const char *host)
{
    size_t size = strlen(host) + 1;
    tc_lookup *lookup = malloc(sizeof *lookup + size);
    pthread_t thread;

    if (!lookup)
        return NULL;
    atomic_init(&lookup->state, TC_LOOKUP_PENDING);
    atomic_init(&lookup->owners, 2);
    memcpy(lookup->host, host, size);
    if (pthread_create(&thread, NULL, resolve, lookup) != 0) {
        free(lookup);
        return NULL;
    }
    pthread_detach(thread);
    return lookup;
}

tc_lookup_state tc_lookup_poll(const tc_lookup *lookup)
{
    return (tc_lookup_state)atomic_load(&lookup->state);
}

void tc_lookup_free(tc_lookup *lookup)
{
    if (lookup && atomic_fetch_sub(&lookup->owners, 1) == 1)
        free(lookup);
}
