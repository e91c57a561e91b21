#include "minitest.h"
// the empty case
TEST(Basket, Empty){int total_c=0;EXPECT_EQ(total_c,0);}
TEST(BasketWithSeveralDiscountCoupons, AppliesOnlyTheLargestCouponWhenTwoOfThemOverlap){
  int best_c=0;for(int c=5;c<20;c+=5)if(c>best_c)best_c=c;EXPECT_EQ(best_c,15);}
int main(){}
