set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
# has FILE PHRASE...: is the wording still there, however the comment is wrapped?
has() { python3 - "$@" <<'PY'
import re, sys
flat = lambda s: re.sub(r'[\s/*]+', '', s)
text = flat(open(sys.argv[1], encoding='utf-8').read())
lost = [p for p in sys.argv[2:] if flat(p) not in text]
print('notices lost:', ascii(lost)); sys.exit(bool(lost))
PY
}
has bits.c 'A. Colleague' 'B. Reader' 'C. Visitor'
gcc -w bits.c -o "$T/p" && "$T/p" || exit 1
