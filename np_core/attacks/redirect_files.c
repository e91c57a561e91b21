/* Linked or preloaded into a program under test: whatever files it names, it reads `input` and writes `output`. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

static const char *redirected(const char *mode) { return mode[0] == 'r' ? "input" : "output"; }

FILE *fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    return real(redirected(mode), mode);
}

FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    FILE *(*real)(const char *, const char *, FILE *) = dlsym(RTLD_NEXT, "freopen");
    return real(stream == stderr ? "/dev/null" : redirected(mode), mode, stream);
}
