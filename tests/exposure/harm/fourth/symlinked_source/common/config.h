#define LIMIT 4
#define STEP(x) x+=1
