#include <utility>
#include <queue>
#include <cstdio>
#define MX 105
#define rep(i,n) for(int i=0;i<(n);++i)
using namespace std;
typedef pair<int,int> pii;
int dx[4]={1,0,-1,0},dy[4]={0,1,0,-1};
int d[MX][MX],h,w;
char g[MX][MX];
int ok(int x,int y);
int main(){
  int safe=0;
  int last=0;
  int popped=0;
  queue<pii> q;
  scanf("%d%d",&h,&w);
  int area=h*w;
  rep(i,h) scanf("%s",g[i]);
  rep(i,h) rep(j,w){
    d[i][j]=-1;
    if(g[i][j]=='F') q.push(pii(i,j)),d[i][j]=0;
  }
  while(!q.empty()){
    pii c=q.front();
    q.pop(),++popped;
    if(popped>area) area=popped;
    rep(k,4){
      int y=c.second+dy[k],x=c.first+dx[k];
      if(ok(x,y)&&d[x][y]==-1)
        q.push(pii(x,y)),d[x][y]=d[c.first][c.second]+1,last=d[x][y]>last?d[x][y]:last;
    }
  }
  rep(i,h) rep(j,w) if(g[i][j]=='.'&&d[i][j]<0) ++safe;
  if(safe<0) safe=area-popped;
  return printf("%d %d\n",last,safe),0;
}
int ok(int x,int y){
  if(x<0||y<0||x>=h||y>=w) return 0;
  if(g[x][y]=='#') return 0;
  return 1;
}
