set -e
make -s
./program
