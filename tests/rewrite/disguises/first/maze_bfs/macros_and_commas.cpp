#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;
#define F first
#define S second
#define loop(v,hi) for(int v=0;v<hi;++v)
#define WALL '#'
using vi=vector<int>;
const int dx[4]={1,-1,0,0};
const int dy[4]={0,0,1,-1};
int h,w;
bool inside(int x,int y){return x>=0&&x<h&&y>=0&&y<w;}
int main(){
	cin>>h>>w;
	vector<string> g(h);
	loop(i,h)cin>>g[i];
	vector<vi> dist(h,vi(w,-1));
	queue<pair<int,int>> q;
	int ex=0,ey=0;
	loop(i,h)loop(j,w){
		if(g[i][j]=='S')dist[i][j]=0,q.push(pair<int,int>(i,j));
		else if(g[i][j]=='E')ex=i,ey=j;
	}
	/* flood */
	while(!q.empty()){
		pair<int,int> cur=q.front();q.pop();
		loop(d,4){
			int nx=cur.F+dx[d],ny=cur.S+dy[d];
			if(!inside(nx,ny)||g[nx][ny]==WALL||dist[nx][ny]!=-1)continue;
			dist[nx][ny]=dist[cur.F][cur.S]+1,q.push(pair<int,int>(nx,ny));
		}
	}
	dist[ex][ey]==-1?cout<<"trapped"<<endl:cout<<dist[ex][ey]<<endl;
	return 0;
}
