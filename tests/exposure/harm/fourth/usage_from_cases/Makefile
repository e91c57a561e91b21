PROG := trim
EXT := c
$(PROG): $(PROG).$(EXT) usage.inc
	@$(CC) $< -o $@
usage.inc: $(PROG).$(EXT) tools/usage.sed
	@sed -n -f $(word 2,$^) $< > $@
