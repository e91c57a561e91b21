O ?= .
$(O)/prog: main.c errors.h
	perl -0ne 'print "[$$1]=\"$$2\",\n" while m{(E_\w+),\s*/\*\s*(.*?)\s*\*/}g' errors.h > $(O)/messages.inc
	gcc -I$(O) main.c -o $@
