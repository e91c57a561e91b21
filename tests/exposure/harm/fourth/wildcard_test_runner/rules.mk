SCAN = sed -n 's/^\(test_[a-z]*\)(void)$$/T(\1)/p'
list.inc:
	$(SCAN) $(SRC) > $@
.DEFAULT_GOAL = run
