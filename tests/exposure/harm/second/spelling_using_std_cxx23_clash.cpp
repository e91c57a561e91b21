#include <cstdio>
#include <utility>
#include <string>
void unreachable(){std::puts("u");}
int main(){ std::string s="a", t="b"; std::swap(s,t); int k=std::exchange(s[0],'c'); unreachable(); std::printf("%s %d\n",s.c_str(),k);}
