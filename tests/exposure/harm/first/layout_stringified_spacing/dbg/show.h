#define SHOW(...) std::cout << #__VA_ARGS__ << '\n'
