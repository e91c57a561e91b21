t: t.cpp sol.cpp
	g++ -include sol.cpp t.cpp
