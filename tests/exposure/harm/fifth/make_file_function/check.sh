set -e
make -s; ./calc
