set -e
gcc wrap.c -o wrap && ./wrap
tr -s ' \n\t/*' ' ' < wrap.c | grep -oE 'Copyright 2016|not for money|give it another name|no promise'
