#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SEP ","
typedef long total_t;

// adds up the fields of one row
// the row is cut up on the way
static total_t sum(char *row){
    total_t s=0; char *p;
    if(!row) return 0;
    for(;(p=strtok(row,SEP));row=NULL) s+=atol(p);
    return s;
}
int main(void){
    char r[]="4,5,33";
    printf("%ld\n",sum(r));
}
