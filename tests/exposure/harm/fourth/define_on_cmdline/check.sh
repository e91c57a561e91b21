set -e
make -s
./p
