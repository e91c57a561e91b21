#include <cstdio>
#include <vector>
#include <utility>
using namespace std;
typedef pair<int,int> pii;
typedef vector<int> vi;
#define VP vector<pii>
int main(){ vector<pii> a(2); vector<vi> g(3); vector<vector<int> > h(1); VP z; printf("%d\n",(int)(a.size()+g.size()+h.size()+z.size())); int *p=NULL; return p!=0;}
