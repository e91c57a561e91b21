LDFLAGS = -z noexecstack
tutor: tutor.o
	$(CC) $(LDFLAGS) tutor.o -Wl,-b,binary,lesson.c,-b,elf64-x86-64 -o $@
