set -e
make -s; ./pool
