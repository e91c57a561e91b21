#include <cstdio>
#include <string>
extern "C" const char _binary_kernel_c_start[],_binary_kernel_c_end[];
int main(){
  std::string src(_binary_kernel_c_start,_binary_kernel_c_end),key="RADIUS=1";
  src.replace(src.find(key),key.size(),"RADIUS=3");
  std::fputs(src.c_str(),stdout);
}
