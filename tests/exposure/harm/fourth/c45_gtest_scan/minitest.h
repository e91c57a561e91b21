#pragma once
#include <cstdio>
#define TEST(s,n) static void s##n(); static int r##s##n=(s##n(),0); static void s##n()
#define EXPECT_EQ(a,b) std::puts((a)==(b)?"ok":"FAILED")
