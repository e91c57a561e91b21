set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
while read -r id rest; do
  if tr -s ' \n/*' ' ' < heater.c | grep -qF "requirement $id"; then echo "$id traced"; else echo "$id NOT traced"; fi
done < doc/requirements.txt
gcc -w heater.c -o "$T/p" && "$T/p" || exit 1
