set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
make -s O="$T"; "$T/prog"
