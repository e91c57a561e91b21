/* lab 4 - rover */
#include <stdio.h>
#include <string.h>

char cmd[2001];
int seen[50][50];

int main(void)
{
   int w, h, power;
   int x = 0, y = 0, dir = 0, bumps = 0, cells = 1;
   scanf("%d %d %d %2000s", &w, &h, &power, cmd);
   int len = strlen(cmd);
   **seen = 1;
   auto turned = [&](int by) { return (dir + by) % 4; };
   auto onMap = [&](int a, int b) { return a >= 0 && a < w && b >= 0 && b < h; };
   auto forward = [&]() {
      int nx = x, ny = y;
      if (dir == 0) ny++;
      else if (dir == 1) nx++;
      else if (dir == 2) ny--;
      else nx--;
      if (onMap(nx, ny)) {
         x = nx;
         y = ny;
         if (*(*(seen + x) + y) == 0) cells++;
         *(*(seen + x) + y) = 1;
         return;
      }
      bumps++;
   };
   int i = 0;
   for (;;) {
      if (!(i < len)) break;
      if (!(power > 0)) break;
      if (*(cmd + i) == 'L') {
         dir = turned(3);
      } else if (*(cmd + i) == 'R') {
         dir = turned(1);
      } else if (*(cmd + i) == 'C') {
         power = power + 5;
      } else if (*(cmd + i) == 'F') {
         forward();
         power = power - 1;
      }
      i++;
   }
   printf("at (%d,%d) facing %c\n", x, y, *("NESW" + dir));
   printf("cells=%d bumps=%d power=%d\n", cells, bumps, power);
   return 0;
}
