#include <stdio.h>
#include <string.h>
int main(int argc,char **argv)
{
	char b[200]; FILE *f=argc>1?fopen(argv[1],"r"):stdin;
	while(fgets(b,sizeof b,f)) if(!strncmp(b,"/* ",3)) printf("%.*s\n",(int)strlen(b)-7,b+3);
	return 0;
}
