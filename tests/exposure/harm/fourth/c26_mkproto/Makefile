O ?= .
$(O)/prog: util.c main.c
	awk -f mkproto.awk util.c > $(O)/proto.h
	gcc -Werror=implicit-function-declaration -I$(O) util.c main.c -o $@
