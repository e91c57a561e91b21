set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
cmake -S . -B "$T/b" -DCMAKE_CXX_COMPILER_WORKS=1 >/dev/null 2>&1
(cd "$T/b"; ctest -N 2>/dev/null | grep -E 'Test +#|Total')
g++ -w basket_test.cpp -o "$T/p" && "$T/p" || exit 1
