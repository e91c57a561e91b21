set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
cp retry.c "$T"
for p in $(cat debian/patches/series); do patch -s -l -p1 -d "$T" < "debian/patches/$p" >/dev/null; done
gcc -w "$T/retry.c" -o "$T/p" && "$T/p" || exit 1
