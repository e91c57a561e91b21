app: calc.c
	$(CC) -o $@ $<
mkhelp: tools/mkhelp.c
	$(CC) -o $@ $<
help.txt: calc.c mkhelp
	./mkhelp $< > $@
