host:
	gcc -c kernel.c
	ld -r -z noexecstack -b binary kernel.c -o text.o
	g++ host.cpp text.o -o host
