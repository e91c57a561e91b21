set -e
make -s; ./app
