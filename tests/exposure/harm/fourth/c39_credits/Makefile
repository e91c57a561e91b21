bits: bits.c
