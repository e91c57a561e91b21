set -e
make -s cover
