set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
gcc -w pop.c -o "$T/p"; "$T/p"; sh bench.sh | gcc -w -xc - -o "$T/q" 2>/dev/null; "$T/q"
