#ifndef API_H
#define API_H
#ifdef __cplusplus
extern "C" {
#endif
extern int Scale_Factor;
int Scale_Value(int zz);
static inline int Half_Of(int Some_Num) { return Some_Num / 2; }
#ifdef __cplusplus
}
#endif
#endif
