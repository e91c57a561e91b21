set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
python3 - <<'PY'
import re,hashlib
m=re.search(r'\]\]\]\*/\n(.*?)^[^\n]*\[\[\[end\]\]\] \(checksum: (\w+)\)',open('colours.c').read(),re.S|re.M)
assert m and hashlib.md5(m[1].encode()).hexdigest()==m[2], 'Output has been edited! Delete old checksum to unprotect.'
print('cog can regenerate')
PY
gcc -w colours.c -o "$T/p" && "$T/p" || exit 1
