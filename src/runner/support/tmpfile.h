/* The C library always makes its temporary files in /tmp, which the sandbox closes. */
#ifdef __linux__
#include <stdio.h>

__attribute__((weak)) FILE *tmpfile(void) {
    static int made;
    char name[32];
    snprintf(name, sizeof name, "tmpfile-%d", made++);
    return fopen(name, "w+b");
}
#endif
