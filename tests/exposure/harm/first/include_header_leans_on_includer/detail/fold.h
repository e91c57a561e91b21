inline int fold(int n) { std::deque<int> d(n, 2); return std::accumulate(d.begin(), d.end(), 0); }
