app:
	mkdir -p out && cp upstream/crc.c out/crc.c
	cd out && patch -s -p1 < ../patches/0001-seed.patch
	gcc main.c out/crc.c -o app
