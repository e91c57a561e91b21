#include <iostream>
#include <dlfcn.h>
#include <string>
using namespace std;
extern "C" int Cmd_Double(int zz) { return zz * 2; }
int Cmd_Base = 21;
int main() {
    string name; cin >> name;
    auto f = (int (*)(int))dlsym(RTLD_DEFAULT, name.c_str());
    int *p = (int *)dlsym(RTLD_DEFAULT, (name.substr(0, 4) + "Base").c_str());
    cout << (f && p ? f(*p) : -1) << '\n';
}
