#include <stdio.h>
int main(void)
{
    /* give up after a few tries */
    int max_tries=3;
    int done_tries=0;
    while(done_tries<max_tries) done_tries++;
    printf("%d\n",done_tries);
}
