set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
sed 's,// *plot ,,' walk.cpp | g++ -w -xc++ - -o "$T/p" 2>/dev/null; "$T/p"
