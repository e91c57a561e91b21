extern "C" int fetch_value(int x) { return x * x; }
