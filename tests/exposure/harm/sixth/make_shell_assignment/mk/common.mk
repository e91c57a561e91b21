mathy != grep -l 'uses floating point' *.c
$(mathy:.c=): LDLIBS += -lm
