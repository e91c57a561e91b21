set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
g++ -w sorter.cpp -o "$T/p" && "$T/p" || exit 1
sed -E 's|^([[:space:]]*)// ?\*[[:space:]]*$|\1/*|' sorter.cpp > "$T/other.cpp"
g++ -w "$T/other.cpp" 2>/dev/null -o "$T/p" && "$T/p" || exit 1
