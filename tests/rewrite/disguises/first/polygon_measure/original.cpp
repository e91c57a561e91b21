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
    while (scanf("%d", &n) == 1 && n > 0){
        for (i = 0; i < n; i++) scanf("%lf %lf", &p[i].x, &p[i].y);
        double area = 0, per = 0;
        int left = 0, right = 0;
        for (i = 0; i < n; i++){
            int j = (i + 1) % n, k = (i + 2) % n;
            area += cross(p[0], p[i], p[j]);
            per += len(p[i], p[j]);
            double turn = cross(p[i], p[j], p[k]);
            if (turn > EPS) left++;
            else if (turn < -EPS) right++;
        }
        area = area < 0 ? -area : area;
        printf("%.3f %.3f ", area / 2, per);
        printf("%s\n", left > 0 && right > 0 ? "concave" : "convex");
    }
    return 0;
}
