// Wszelkie prawa zastrzeżone. Kopiowanie bez zgody twórcy jest zabronione.
#include <cstdio>
#include <set>
typedef long long ll;
// Bu işlevi A. Yazar yazmıştır. Tüm hakları saklıdır.
ll nwd(ll a,ll b){ while(b){ll t=a%b;a=b;b=t;} return a; }

// Tekijänoikeus kuuluu Esimerkki Oy:lle. Kaikki oikeudet pidätetään.
ll nww(ll a,ll b){ return a/nwd(a,b)*b; }
int main(){ // tu wypisujemy wynik
 printf("%lld\n",nww(12,18)); }
