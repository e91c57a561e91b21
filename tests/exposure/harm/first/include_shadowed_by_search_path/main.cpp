#include <iso646.h>
#include <stdio.h>
int main() { puts("main"); }
