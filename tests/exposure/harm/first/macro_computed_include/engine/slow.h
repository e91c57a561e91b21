inline int engine_step() { return 1; }
