#define LIMIT 6
#define STEP(x) x+=2; x*=2
