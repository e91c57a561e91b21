set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
python3 -c 'import re; print("empty blocks:",len(re.findall(r"\)\s*\{\s*\}",open("src/port.cpp").read())))'
g++ -w src/port.cpp -o "$T/p" && "$T/p" || exit 1
