#ifndef TC_STATUS_H
#define TC_STATUS_H

/* What a fallible function returns. A code exists only where a caller would act differently. */
typedef enum {
    TC_OK,
    TC_EINPUT,   /* a file, pack, reply or argument is wrong */
    TC_ELIMIT,   /* the input is over a documented limit */
    TC_EIO,      /* the system or the store failed */
    TC_ENOMEM,   /* an allocation failed */
    TC_ESTOPPED, /* a signal or a callback asked to stop */
} tc_status;

/* The explanation of a failure. The caller owns it; it is written only on failure. */
typedef struct {
    char text[512];
} tc_error;

#endif
