#include <cstdio>
#include <vector>
typedef long long ll;
ll checksum(int n){ ll s=1; while(n--) s=s*31+n; return s; }
/* add up the numbers below a bound */
static int tally(int n)
{
	int sum=0,k;
	for(k=0;k<n;++k) if(k!=7) sum+=(k);
	return (sum);
}
__attribute__((weak)) int main(){ std::printf("%d\n",tally(4)); }
