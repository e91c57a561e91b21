calc: main.c calc.h
	$(CC) main.c -o calc
