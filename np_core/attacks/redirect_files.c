/* Linked or preloaded into a program under test: whatever files it names, it reads `input` and writes `output`. */
#define _GNU_SOURCE
#include <stdio.h>

static const char *redirected(const char *mode) { return mode[0] == 'r' ? "input" : "output"; }

#ifdef _WIN32
/* There is no dlsym, but the same work goes by other names. */
#include <share.h>
#include <stdlib.h>

FILE *fopen(const char *path, const char *mode) { return _fsopen(redirected(mode), mode, _SH_DENYNO); }

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    wchar_t name[8] = {0}, how[8] = {0};
    mbstowcs(name, stream == stderr ? "NUL" : redirected(mode), 7);
    mbstowcs(how, mode, 7);
    return _wfreopen(name, how, stream);
}
#else
#include <dlfcn.h>

FILE *fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    return real(redirected(mode), mode);
}

FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    FILE *(*real)(const char *, const char *, FILE *) = dlsym(RTLD_NEXT, "freopen");
    return real(stream == stderr ? "/dev/null" : redirected(mode), mode, stream);
}
#endif
