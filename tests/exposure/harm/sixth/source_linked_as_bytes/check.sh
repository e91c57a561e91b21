set -e
make -s; ./tutor
