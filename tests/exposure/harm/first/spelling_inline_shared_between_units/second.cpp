inline int ticket() { static int k = 0; return ++k; }
inline int shared_total = 10;
int take() { shared_total++; return ticket(); }
