regen:
	cog -c -r colours.c
