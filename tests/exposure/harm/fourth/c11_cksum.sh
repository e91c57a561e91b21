set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
gcc -w -O0 cksum.c -o "$T/p" && "$T/p" || exit 1
strings "$T/p" | grep -F '@(#)' | sort
