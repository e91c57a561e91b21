unsigned crc(const char*s){
  unsigned Acc=0;
  for(;*s;s++) Acc=Acc*31+*s;
  return (Acc);
}
