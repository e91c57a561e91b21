#include <stdio.h>
#include "errors.h"
static const char*msg[E_COUNT]={
#include "messages.inc"
};
int main(void){for(int e=0;e<E_COUNT;e++)puts(msg[e]?msg[e]:"?");}
