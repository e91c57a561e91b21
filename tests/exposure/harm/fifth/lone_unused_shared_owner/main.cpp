#include <cstdio>
#include <memory>
#include <queue>
typedef std::shared_ptr<int> Handle;
template<class T> struct Enrol { static int slot; };
static int enrolled;
template<class T> int Enrol<T>::slot=++enrolled;
template<int *> struct Touch {};
// naming the slot is enough to fill it
typedef Touch<&Enrol<char>::slot> keep_char;
using keep_long=Touch<&Enrol<long>::slot>;
/* add up the numbers below a bound */
static int tally(int n)
{
	int sum=0,k;
	for(k=0;k<n;++k) if(k!=7) sum+=(k);
	return (sum);
}
int main(){
  Handle h=std::make_shared<int>(tally(4)); std::weak_ptr<int> w=h;
  Handle pin=h;
  h.reset();
  std::printf("%d %d\n",(int)w.expired(),enrolled);
}
