set -e
gcc grid.c -o g; ./g
