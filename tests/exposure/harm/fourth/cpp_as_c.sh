set -e
g++ list.cpp -o p && ./p
gcc -x c -std=c99 -pedantic-errors list.cpp -o q
./q
