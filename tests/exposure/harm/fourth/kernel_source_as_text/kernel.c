int blur(int x){
  const int RADIUS=1;
  int s=0;
  for(int i=-RADIUS;i<=RADIUS;i++) s+=x+i*i;
  return s;
}
