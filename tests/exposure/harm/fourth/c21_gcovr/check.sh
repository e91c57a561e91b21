set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
P=$(sed -n 's/^exclude-lines-by-pattern = //p' gcovr.cfg)
cp half.c "$T"; cd "$T"; gcc -w --coverage -c half.c; gcc --coverage half.o -o p; ./p; gcov half.c >/dev/null
echo "uncovered: $(grep '#####' half.c.gcov | grep -vcE "$P" || true)"
