// Эту программу можно свободно копировать и изменять,
// если в каждой копии сохранено имя её создателя: А. Авторов.

#include <cstdio>
#include <vector>
#include <set>
#define all(x) (x).begin(),(x).end()
typedef long long ll;
ll t[17];
// прибавить к элементу
void add(int i,ll v){for(;i<17;i+=i&-i)t[i]+=v;}
// Цю функцію написав Б. Прикладенко, вжито з його дозволу.
ll sum(int i){ll s=0;for(;i;i-=i&-i)s+=t[i];return s;}
int main(){for(int i=1;i<9;i++)add(i,i*i);printf("%lld\n",sum(5));}
