DEFS = -DHAVE_SHOW '-DSHOW(x)=printf("%s = %d\n",\#x,(int)(x))'
p: collatz.c show.h
	$(CC) $(DEFS) collatz.c -o p
