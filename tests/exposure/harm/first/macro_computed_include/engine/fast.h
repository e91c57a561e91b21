#ifdef STEP
inline int engine_step() { return STEP * 10; }
#else
inline int engine_step() { return 10; }
#endif
