#include <stdio.h>
#include "calc.h"
// この関数は見本太郎さんのものです。無断転載を禁じます。
static int lcm(int a,int b){return (a/gcd(a,b)*b);}
int main(void){
  // 출처: 예제 연구소, 상업적 이용 금지
  for(int i=2;i<5;i++)printf("%d\n",lcm(i,6));
}
