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
   for (int i = 0; i < len && power > 0; i += 1) {
      switch (cmd[i]) {
      case 'L':
         dir += 3, dir %= 4;
         break;
      case 'R':
         ++dir, dir %= 4;
         break;
      case 'C':
         power += 5;
         break;
      case 'F': {
         int nx = x, ny = y;
         switch (dir) {
         case 0: ++ny; break;
         case 1: ++nx; break;
         case 2: --ny; break;
         default: --nx;
         }
         if (nx >= 0 && nx < w && ny >= 0 && ny < h) {
            x = nx, y = ny;
            if (seen[x][y] == 0) cells += 1;
            seen[x][y] = 1;
         } else {
            bumps += 1;
         }
         --power;
         break;
      }
      }
   }
   printf("at (%d,%d) facing %c\n", x, y, "NESW"[dir]),
   printf("cells=%d bumps=%d power=%d\n", cells, bumps, power);
   return 0;
}
