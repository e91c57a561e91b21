/* lab 4 - rover */
#include <iostream>
#include <string.h>

char program[2001];
int visited[50][50];

int main(void)
{
   int cols, rows, charge;
   int px = 0, py = 0, heading = 0, crashes = 0, explored = 1;
   std::cin >> cols >> rows >> charge >> program;
   int steps = strlen(program);
   visited[0][0] = 1;
   for (int pc = 0; !(pc >= steps || charge <= 0); pc++) {
      if ('L' == program[pc]) {
         heading = (heading + 3) % 4;
      } else if ('R' == program[pc]) {
         heading = (heading + 1) % 4;
      } else if ('C' == program[pc]) {
         charge = charge + 5;
      } else if ('F' == program[pc]) {
         int tx = px, ty = py;
         if (0 == heading) ty++;
         else if (1 == heading) tx++;
         else if (2 != heading) tx--;
         else ty--;
         if (tx < 0 || tx >= cols || ty < 0 || ty >= rows) {
            crashes++;
         } else {
            px = tx;
            py = ty;
            if (0 == visited[px][py]) explored++;
            visited[px][py] = 1;
         }
         charge = charge - 1;
      }
   }
   std::cout << "at (" << px << "," << py << ") facing " << "NESW"[heading] << std::endl;
   std::cout << "cells=" << explored << " bumps=" << crashes << " power=" << charge << std::endl;
   return 0;
}
