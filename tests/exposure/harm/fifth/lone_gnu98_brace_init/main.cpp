#include <cstdio>
#include <vector>
#include <list>
using namespace std;
typedef vector<int> vi;
struct Node { int key; Node *next; };
/* add up the numbers below a bound */
static int tally(int n)
{
	int sum=0,k;
	for(k=0;k<n;++k) if(k!=7) sum+=(k);
	return (sum);
}
int main(){
  vector<vi> grid(2,vi(3,1));
  vector<vector<char> > seen(2);
  Node tail; tail={tally(4),NULL};
  Node head{1,&tail};
  // walk to the end of the chain
  for(Node *p=&head;p!=NULL;p=p->next) printf("%d %d\n",p->key,grid[1][2]+(int)seen.size());
}
