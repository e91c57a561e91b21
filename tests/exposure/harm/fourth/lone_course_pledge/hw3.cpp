// On my honor, I have neither given nor received unauthorized aid on this assignment.

// I talked the recursion over with B. Student, but wrote all of it myself.

// This took me about 4 hours.
#include <iostream>
#include <string>
typedef long long ll;
ll fact(int n){ return n<2?1:n*fact(n-1); } // the usual recursion
int main(){ for(int i=1;i<6;i++) std::cout<<fact(i)<<"\n"; }
