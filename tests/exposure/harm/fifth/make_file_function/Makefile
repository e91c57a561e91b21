PROG = calc
LDLIBS = $(if $(findstring needs the math library,$(file <$(PROG).c)),-lm)
$(PROG):
