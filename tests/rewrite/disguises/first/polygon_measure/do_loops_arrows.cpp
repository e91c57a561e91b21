#include <stdio.h>
#include <math.h>

const double EPS = 1e-9;
struct P { double x, y; };
P p[1000];

double cross(P o, P a, P b){
    return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
}

double len(P a, P b){
    double dx = a.x - b.x, dy = a.y - b.y;
    return sqrt(dx * dx + dy * dy);
}

int main(){
    int n, i;
    for (;;){
        if (1 != scanf("%d", &n)) break;
        if (0 >= n) break;
        i = 0;
        do {
            scanf("%lf %lf", &(p + i)->x, &(p + i)->y);
            i++;
        } while (n > i);
        double area = 0, per = 0;
        int left = 0, right = 0;
        i = 0;
        do {
            int j = (i + 1) % n, k = (i + 2) % n;
            area += cross(*p, *(p + i), *(p + j));
            per += len(*(p + i), *(p + j));
            double turn = cross(*(p + i), *(p + j), *(p + k));
            if (EPS < turn) left++;
            else if (-EPS > turn) right++;
            i++;
        } while (n > i);
        area = 0 > area ? -area : area;
        printf("%.3f %.3f ", area / 2, per);
        printf("%s\n", !(left <= 0 || right <= 0) ? "concave" : "convex");
    }
    return 0;
}
