R"(Options:
    -n   count   // rows
	-v	verbose
)"
