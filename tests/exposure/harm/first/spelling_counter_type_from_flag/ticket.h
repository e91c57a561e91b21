struct Ticket { int v; Ticket(int x) : v(x) {} Ticket &operator+=(int k) { v += k; return *this; } Ticket &operator++() { v += 2; return *this; } bool operator<(int k) const { return v < k; } };
