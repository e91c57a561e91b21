set -e
# as E-ACSL does: preprocess the annotations and check them at run time
sed -E 's|//@ assert (.*);|if(!(\1)) __builtin_abort(); else __builtin_puts("valid");|' maxof.c > ../inst.c
gcc -Werror=implicit-function-declaration ../inst.c -o ../inst && ../inst
