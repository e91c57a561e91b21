set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
python3 make-docfile.py cmds.c
gcc -w cmds.c -o "$T/p" && "$T/p" || exit 1
