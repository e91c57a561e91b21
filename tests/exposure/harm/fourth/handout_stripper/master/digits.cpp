#include <iostream>
#include <string>
using namespace std;
typedef long long ll;
#define LAST(n) ((n)%10)

int digitSum(ll n)
{
    // students write this part
    int s=0;
    while(n) s+=LAST(n), n/=10;
    return s;
    // up to here
}

int main()
{
    for(ll x:{7LL,1234LL}) cout<<digitSum(x)<<endl;
}
