#include <iostream>
#include <string>
using namespace std;
int main(){
  auto leap=[](int yy){
    if(yy%400==0) return true;
    if(yy%4==0&&yy%100!=0) return true;
    return false;
  };
  auto mlen=[&](int mm,int yy){
    if(mm==2) return leap(yy)?29:28;
    else if(mm==4||mm==6||mm==9||mm==11) return 30;
    else return 31;
  };
  auto since=[&](int dd,int mm,int yy){
    int e=dd-1;
    int a=1900;
    while(a<yy){ e+=leap(a)?366:365; a++; }
    int b=1;
    while(b<mm){ e+=mlen(b,yy); b++; }
    return e;
  };
  string wd[7]={"Mon","Tue","Wed","Thu","Fri","Sat","Sun"};
  int t; cin>>t;
  int k=0;
  while(k<t){
    int d,m,y; cin>>d>>m>>y;
    if(m<1||m>12||d<1||d>mlen(m,y)) cout<<"Invalid date"<<endl;
    else{ int e=since(d,m,y); cout<<wd[e%7]<<" "<<e<<endl; }
    k++;
  }
  return 0;
}
