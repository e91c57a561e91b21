#pragma once
template <class F> struct Defer { F f; ~Defer() { f(); } };
template <class F> Defer(F) -> Defer<F>;
#define GLUE2(a, b) a##b
#define GLUE(a, b) GLUE2(a, b)
#define DEFER(code) Defer GLUE(defer_, __LINE__){[&] { code; }};
#define SLOT int GLUE(slot_, __LINE__) = 0;
#define OPEN int GLUE(pair_, __LINE__) = 5;
#define CLOSE std::cout << GLUE(pair_, __LINE__) << '\n';
