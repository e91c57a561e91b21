#include "util/log.h"
// Entry point



int main() { mark(); mark();
    mark(); }
