set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
python3 - <<'PY'
import re
r=open('docs/index.rst').read(); s=open('demo/words.c').read()
a,b=(re.search(':%s: (.*)'%k,r)[1] for k in('start-after','end-before'))
assert a in s and b in s, 'pattern not found'
cut=s.split(a)[1].split(b)[0]; print('isspace' in cut,'printf' in cut)
PY
gcc -w demo/words.c -o "$T/p" && "$T/p" || exit 1
