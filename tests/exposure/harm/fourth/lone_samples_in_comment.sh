set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
g++ -w b.cpp -o "$T/p"
sed -n '/stuff goes in/,/and out comes/p' b.cpp | sed '1d;$d' > "$T/in"; test -s "$T/in"
want=$(sed -n '/and out comes/,/\*\//p' b.cpp | sed '1d;$d' | xargs)
test "$("$T/p" < "$T/in")" = "$want"; echo "passed: $want"
