int k(int a){ register int r=a; return r; }
