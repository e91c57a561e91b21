template <int Sides> int face();
template <> int face<6>();
extern template int face<20>();
int roll() { return face<6>() * 100 + face<20>(); }
