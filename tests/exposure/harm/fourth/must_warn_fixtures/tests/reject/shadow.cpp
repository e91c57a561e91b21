int f(int n_Val){ int s=n_Val; for(int i=0;i<3;i++){ int n_Val=i; s+=n_Val; } return s; }
