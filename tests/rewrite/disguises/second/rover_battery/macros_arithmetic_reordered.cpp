/* lab 4 - rover */
#include <string.h>
#include <stdio.h>

#define SIDE (5 * 10)
#define QUARTERS (2 + 2)
#define IS(c) (cmd[i] == (c))
#define WITHIN(v, top) ((v) >= 0 && (v) < (top))
typedef int num;

num seen[SIDE][SIDE];
char cmd[0x7D1];

int main(void)
{
   num cells = 1;
   num bumps = 0;
   num dir = 0;
   num y = 0;
   num x = 0;
   seen[0][0] = 1;
   num w, h, power, len, nx, ny, i;
   scanf("%d %d %d %2000s", &w, &h, &power, cmd);
   len = strlen(cmd);
   for (i = 0; i < len && power > 0; i++) {
      if (IS('L')) {
         dir = (dir + (QUARTERS - 1)) % QUARTERS;
      } else if (IS('R')) {
         dir = (dir + 1) % QUARTERS;
      } else if (IS('C')) {
         power = power + (15 / 3);
      } else if (IS('F')) {
         power = power - 1;
         ny = y;
         nx = x;
         if (dir == 0x0) ny++;
         else if (dir == 0x1) nx++;
         else if (dir == 0x2) ny--;
         else nx--;
         if (WITHIN(nx, w) && WITHIN(ny, h)) {
            y = ny;
            x = nx;
            if (seen[x][y] == 0) cells++;
            seen[x][y] = 1;
         } else {
            bumps++;
         }
      }
   }
   printf("at \050%d,%d\051 facing %c\n", x, y, "\116\105\123\127"[dir]);
   printf("cells=%d bumps=%d power=%d\n", cells, bumps, power);
   return 0;
}
