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
   seen[0][0] = 1;
   for (int i = 0; i < len && power > 0; i++) {
      if (cmd[i] == 'L') {
         dir = (dir + 3) % 4;
      } else if (cmd[i] == 'R') {
         dir = (dir + 1) % 4;
      } else if (cmd[i] == 'C') {
         power = power + 5;
      } else if (cmd[i] == 'F') {
         int nx = x, ny = y;
         if (dir == 0) ny++;
         else if (dir == 1) nx++;
         else if (dir == 2) ny--;
         else nx--;
         if (nx >= 0 && nx < w && ny >= 0 && ny < h) {
            x = nx;
            y = ny;
            if (seen[x][y] == 0) cells++;
            seen[x][y] = 1;
         } else {
            bumps++;
         }
         power = power - 1;
      }
   }
   printf("at (%d,%d) facing %c\n", x, y, "NESW"[dir]);
   printf("cells=%d bumps=%d power=%d\n", cells, bumps, power);
   return 0;
}
