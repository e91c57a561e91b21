#include <iostream>
#include <iomanip>
#include <math.h>

const double TOL = 1e-9;
struct Vertex { double x, y; };
Vertex poly[1000];

double orient(Vertex base, Vertex u, Vertex v){
    return (u.x - base.x) * (v.y - base.y) - (u.y - base.y) * (v.x - base.x);
}

double side(Vertex u, Vertex v){
    double w = u.x - v.x, h = u.y - v.y;
    return sqrt(w * w + h * h);
}

int main(){
    int cnt, a;
    while (std::cin >> cnt && cnt > 0){
        for (a = 0; a < cnt; ++a) std::cin >> poly[a].x >> poly[a].y;
        double twice = 0, border = 0;
        int ccw = 0, cw = 0;
        for (a = 0; a < cnt; ++a){
            int b = (a + 1) % cnt, c = (a + 2) % cnt;
            twice = twice + orient(poly[0], poly[a], poly[b]);
            border = border + side(poly[a], poly[b]);
            double z = orient(poly[a], poly[b], poly[c]);
            if (z > TOL) ccw += 1;
            else if (z < -TOL) cw += 1;
        }
        if (twice < 0) twice = -twice;
        std::cout << std::fixed << std::setprecision(3) << twice / 2 << " " << border << " ";
        if (ccw > 0 && cw > 0) std::cout << "concave" << std::endl;
        else std::cout << "convex" << std::endl;
    }
    return 0;
}
