set -e -o pipefail
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
g++ -E -dM circle.test.cpp | grep -E '^#define (PROBLEM|ERROR) ' | sort
g++ -w circle.test.cpp -o "$T/p"
"$T/p"
