set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
grep -F "$(sed -n 's/.*line_number "\(.*\)".*/\1/p' sum.exp)" sum.c | grep -c printf
gcc -w -g sum.c -o "$T/p" && "$T/p" || exit 1
readelf --debug-dump=info "$T/p" | grep -cw "$(sed -n 's/.*"print \([a-z_]*\)".*/\1/p' sum.exp)"
