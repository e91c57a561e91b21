/* wrap.c - Copyright 2016 the Wrap authors. Conditions at the end of this file. */
#include <stdio.h>
#include <string.h>
#include <ctype.h>
#define W 24
#define NL putchar('\n')
typedef const char *str;
static str ws[]={"the","quick","brown","fox","jumps","over","the","lazy","dog","again"};
int main(void)
{
	int c=0,i;
	/* break before a word that would not fit */
	for(i=0;i<10;i++){
		int l=(int)strlen(ws[i]);
		if(c+l>W) NL,c=0;
		c+=printf("%s ",ws[i]);
	}
	NL;
	return 0;
}

/* Anyone may pass this program on, changed or not, but not for money. */

/* If you change it, say so plainly, and give it another name. */

/* It comes with no promise that it works. */
