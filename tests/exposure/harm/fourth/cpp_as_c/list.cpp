/* lab 4: linked list. the editor saves as cpp, the marker uses a c compiler */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define NEW(T) (T*)malloc(sizeof(T))
typedef struct node { int v; struct node *nx; } Node;
typedef Node *Link;
static Link push(Link h, int v){ Link p = NEW(Node); p->v=v; p->nx=h; return p; }
int main(void){
    Link h = NULL, p;
    int k = 0, sm = 0;
    while(1){
        h = push(h, k*k);
        if(++k == 6) break;
    }
    for(p=h; p!=NULL; p=p->nx) sm += p->v;
    printf("%.2f\n", (double)sm/k);
    while(h) p=h->nx, free(h), h=p;
    return 0;
}
