set -e
gcc dice.c -o dice && ./dice
# are the terms still in the file?
tr -s ' \n/*' ' ' < dice.c | grep -o 'do whatever you like.*when it breaks'
