/* 本代码仅供学习交流，禁止商用，转载请注明出处：示例工作室 */
#pragma once
// 最大公约数
static inline int gcd(int a,int b){while(b){int t=a%b;a=b;b=t;}return a;}
