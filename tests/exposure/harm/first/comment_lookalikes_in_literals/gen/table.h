inline int table_size() { return 1'000 /* it's large */ + '"' /* " */ + 2'0; }
