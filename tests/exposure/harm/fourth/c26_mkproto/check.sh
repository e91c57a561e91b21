set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
make -s O="$T" 2>/dev/null; "$T/prog"
