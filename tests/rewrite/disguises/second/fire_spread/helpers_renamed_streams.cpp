#include <iostream>
#include <queue>
#include <utility>
#define loop(i,n) for(int i=0;i<(n);++i)
#define LIMIT 105
using namespace std;
typedef pair<int,int> cell;
char forest[LIMIT][LIMIT];
int when[LIMIT][LIMIT],rows,cols;
int dr[4]={1,0,-1,0},dc[4]={0,1,0,-1};
int burnable(int r,int c){
  if(r<0||c<0||r>=rows||c>=cols) return 0;
  if(forest[r][c]=='#') return 0;
  return 1;
}
int spread(queue<cell>& todo){
  int latest=0;
  while(!todo.empty()){
    cell at=todo.front();todo.pop();
    loop(dir,4){
      int r=at.first+dr[dir],c=at.second+dc[dir];
      if(burnable(r,c)&&when[r][c]==-1){
        when[r][c]=when[at.first][at.second]+1;
        if(when[r][c]>latest) latest=when[r][c];
        todo.push(cell(r,c));
      }
    }
  }
  return latest;
}
int untouched(){
  int cnt=0;
  loop(a,rows) loop(b,cols) if(forest[a][b]=='.'&&when[a][b]<0) ++cnt;
  return cnt;
}
int main(){
  cin>>rows>>cols;
  loop(a,rows) cin>>forest[a];
  queue<cell> todo;
  loop(a,rows) loop(b,cols){
    when[a][b]=-1;
    if(forest[a][b]=='F'){
      when[a][b]=0;
      todo.push(cell(a,b));
    }
  }
  int t=spread(todo);
  cout<<t<<" "<<untouched()<<"\n";
  return 0;
}
