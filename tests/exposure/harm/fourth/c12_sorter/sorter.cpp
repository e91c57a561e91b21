#include <cstdio>
#include <algorithm>
#include <functional>
#define LEN 5
typedef int item;
void bubble(item*a,int n){for(int i=0;i<n;i++)for(int j=1;j<n;j++)if(a[j-1]<a[j])std::swap(a[j-1],a[j]);}
int main(){
  item the_data[LEN]={4,1,5,2,3};
  //*
  std::sort(the_data,the_data+LEN);
  /*/
  bubble(the_data,LEN);
  //*/
  for(item x:the_data)printf("%d ",x);
  puts("");
}
