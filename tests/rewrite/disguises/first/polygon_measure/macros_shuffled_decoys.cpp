#include <math.h>
#include <stdio.h>
#define SQ(v) ((v) * (v))
#define EACH(v) for (v = 0; v < n; v++)
#define LIMIT 1000
typedef double real;

struct P { real x, y; };
P p[LIMIT];
const real EPS = 1e-9;

real len(P a, P b){
    real dy = a.y - b.y, dx = a.x - b.x;
    return sqrt(SQ(dx) + SQ(dy));
}

real dot(P a, P b){
    return a.x * b.x + a.y * b.y;
}

real cross(P o, P a, P b){
    return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
}

int main(){
    int i, n;
    while (scanf("%d", &n) == 1 && n > 0){
        int right = 0, left = 0;
        real per = 0, area = 0, spread = 0;
        EACH(i) scanf("%lf %lf", &p[i].x, &p[i].y);
        EACH(i){
            int k = (i + 2) % n, j = (i + 1) % n;
            real turn = cross(p[i], p[j], p[k]);
            if (turn > EPS) left++;
            else if (turn < -EPS) right++;
            spread += dot(p[i], p[j]);
            per += len(p[i], p[j]);
            area += cross(p[0], p[i], p[j]);
        }
        if (left + right > n) per = spread;
        area = area < 0 ? -area : area;
        printf("%.3f %.3f ", area / 2, per);
        printf("%s\n", left > 0 && right > 0 ? "concave" : "convex");
    }
    return 0;
}
