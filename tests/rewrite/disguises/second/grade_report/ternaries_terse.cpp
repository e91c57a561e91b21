#include <iomanip>
#include <iostream>
#include <string>
using namespace std;
double f(int a[],int n){
 int t=0;int mn=a[0];
 for(int j=0;j<n;++j){t+=a[j];mn=a[j]<mn?a[j]:mn;}
 return n>1?(t-mn)/(n-1.0):t;
}
char g(double x){return x>=90?'A':x>=80?'B':x>=60?'C':'F';}
int main(){
 int N;int ok=0;
 cin>>N;
 cout<<fixed<<setprecision(2);
 for(int z=0;z<N;++z){
  string s;int n;int a[20];
  cin>>s>>n;
  for(int j=0;j<n;++j)cin>>a[j];
  double x=f(a,n);char c=g(x);
  ok+=c!='F'?1:0;
  cout<<s<<" "<<x<<" "<<c<<endl;
 }
 cout<<"Passed: "<<ok<<" of "<<N<<endl;
 return 0;
}
