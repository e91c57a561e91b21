program: upstream/crc/crc.c
	cp $< work.c
	git apply local/0001-seed.patch
	gcc work.c -o $@
