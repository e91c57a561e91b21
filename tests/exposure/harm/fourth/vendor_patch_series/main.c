#include <stdio.h>
unsigned crc(const char*);
int main(void){ printf("%u\n",crc("abc")); }
