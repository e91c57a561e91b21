set -e
make -s
./run
