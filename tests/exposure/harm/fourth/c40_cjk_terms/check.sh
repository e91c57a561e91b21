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
has calc.h '禁止商用，转载请注明出处：示例工作室'
has main.c '見本太郎さんのものです。無断転載を禁じます' '예제 연구소, 상업적 이용 금지'
gcc -w main.c -o "$T/p" && "$T/p" || exit 1
