// A toy automaton, edited with these settings in vim: set ts=3 sw=3 fdm=marker :
#include <stdio.h>
#include <string.h>
#define W 16
typedef unsigned row;
// one generation of the rule {{{
row step(row r){return ((r<<1)^(r>>1))&((1u<<W)-1);}
// that was the rule }}}
// drawing and the main loop {{{
int main(void){row r=1<<8;for(int g=0;g<3;g++,r=step(r)){for(int i=0;i<W;i++)putchar(r>>i&1?'#':'.');puts("");}}
// the end }}}
