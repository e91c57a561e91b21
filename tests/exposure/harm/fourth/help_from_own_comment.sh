set -e -o pipefail
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
gcc -w tally.c -o "$T/p"
"$T/p"
"$T/p" 3 4
