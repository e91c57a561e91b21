set -e
make -s app help.txt; ./app; cat help.txt
