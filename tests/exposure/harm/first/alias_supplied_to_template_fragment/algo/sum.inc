value_t sum(value_t a, value_t b) { return a + b; }
