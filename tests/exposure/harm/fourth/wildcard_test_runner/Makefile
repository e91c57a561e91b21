include rules.mk
SRC := $(wildcard t/*.c)
run: list.inc
	$(CC) -I. runner.c $(SRC) -o run
