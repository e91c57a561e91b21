CFLAGS = --coverage
cover: calc.o
	@$(CC) --coverage -o app $^ && ./app && gcov -t $^ > report.txt
	@grep -c "cannot happen in the tests" report.txt
