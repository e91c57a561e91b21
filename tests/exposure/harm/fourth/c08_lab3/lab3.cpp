// On my honor, I have neither given nor received unauthorized aid on this work.

// I talked the loop over with B. Classmate during office hours.
#include <iostream>
#include <cmath>
using namespace std;
typedef unsigned int uint_t;
// counts the steps down to one
uint_t steps(uint_t n){uint_t c=0;while(n!=1)n=n%2?3*n+1:n/2,c++;return c;}
int main(){cout<<steps(27)<<endl;}
