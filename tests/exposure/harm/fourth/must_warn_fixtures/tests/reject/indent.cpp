int g(int x){
  if(x>1)
    x++;
    x*=2;
  return x;
}
