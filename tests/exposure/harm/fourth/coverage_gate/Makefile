cover:
	gcc --coverage -c buf.c
	gcc --coverage buf.o -o t
	./t
	gcov buf.c >/dev/null
	! grep "#####" buf.c.gcov | grep -v "cannot happen"
	echo fully covered
