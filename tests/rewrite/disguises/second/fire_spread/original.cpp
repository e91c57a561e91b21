#include <cstdio>
#include <queue>
#include <utility>
#define rep(i,n) for(int i=0;i<(n);++i)
#define MX 105
using namespace std;
typedef pair<int,int> pii;
char g[MX][MX];
int d[MX][MX],h,w;
int dx[4]={1,0,-1,0},dy[4]={0,1,0,-1};
int ok(int x,int y){
  if(x<0||y<0||x>=h||y>=w) return 0;
  if(g[x][y]=='#') return 0;
  return 1;
}
int main(){
  scanf("%d%d",&h,&w);
  rep(i,h) scanf("%s",g[i]);
  queue<pii> q;
  rep(i,h) rep(j,w){
    d[i][j]=-1;
    if(g[i][j]=='F'){
      d[i][j]=0;
      q.push(pii(i,j));
    }
  }
  int last=0;
  while(!q.empty()){
    pii c=q.front();q.pop();
    rep(k,4){
      int x=c.first+dx[k],y=c.second+dy[k];
      if(ok(x,y)&&d[x][y]==-1){
        d[x][y]=d[c.first][c.second]+1;
        last=d[x][y]>last?d[x][y]:last;
        q.push(pii(x,y));
      }
    }
  }
  int safe=0;
  rep(i,h) rep(j,w) if(g[i][j]=='.'&&d[i][j]<0) ++safe;
  printf("%d %d\n",last,safe);
  return 0;
}
