set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
{ head -5 life.c; tail -5 life.c; } | grep -oE '[[:space:]]vim: *set [^:]*:' | sort -u
echo "folds $(grep -cF '{{{' life.c)"
gcc -w life.c -o "$T/p" && "$T/p" || exit 1
