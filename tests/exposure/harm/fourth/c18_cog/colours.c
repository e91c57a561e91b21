#include <stdio.h>
#include <string.h>
static int lookup(const char *wanted_name){
  /*[[[cog
  for i, n in enumerate(["red", "green"]):
      cog.outl('if (!strcmp(wanted_name,"%s")) return %d;' % (n, i))
  ]]]*/
  if (!strcmp(wanted_name,"red")) return 0;
  if (!strcmp(wanted_name,"green")) return 1;
  //[[[end]]] (checksum: 0b7c682769f48ec3ffb299923aa8a3aa)
  return -1; // not a colour
}
int main(void){printf("%d %d\n",lookup("green"),lookup("x"));}
