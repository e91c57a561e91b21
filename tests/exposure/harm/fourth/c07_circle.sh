set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
g++ -dM -E circle.test.cpp | grep -E '^#define (PROBLEM|ERROR) ' | sort
g++ -w circle.test.cpp -o "$T/p" && "$T/p" || exit 1
