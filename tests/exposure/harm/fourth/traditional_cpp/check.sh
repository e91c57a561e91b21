set -e
gcc main.c -o p; ./p
cpp -traditional-cpp -P -nostdinc flash.conf.in | grep '^[a-z]*='
