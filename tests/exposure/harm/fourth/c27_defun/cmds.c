#include <stdio.h>
#include "lisp.h"
static int point;
DEFUN ("forward-char", Fforward_char,
       doc: /* Move point forward by the given number of characters.  */)
  (int how_far)
{ while(how_far-->0) point++; return point; }
DEFUN ("point", Fpoint,
       doc: /* Return the value of point, as an integer.  */)
  (void)
{ return (point); }
int main(void){Fforward_char(3);printf("%d\n",Fpoint());}
