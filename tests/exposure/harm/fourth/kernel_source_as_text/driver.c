#include <stdio.h>
int blur(int);
int main(void){printf("%d\n",blur(10));}
