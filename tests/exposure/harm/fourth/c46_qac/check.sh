set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
awk 'match($0,/PRQA S 2001 [0-9]+/){upto=NR+substr($0,RSTART+12,RLENGTH-12)} /goto /&&NR>upto{n++} END{print n+0, "unsuppressed uses of goto"}' open.c
gcc -w open.c -o "$T/p" && "$T/p" || exit 1
