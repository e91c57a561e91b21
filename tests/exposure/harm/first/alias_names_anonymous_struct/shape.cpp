typedef struct { int w, h; } Shape;
int area(Shape s) { return s.w * s.h; }
