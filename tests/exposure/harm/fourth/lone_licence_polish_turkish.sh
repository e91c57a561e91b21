set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
notice() { python3 - "$@" <<'P'
import re,sys
t=' '.join(re.sub(r'//|/?\*+/?',' ',open(sys.argv[1],encoding='utf-8').read()).split())
for p in sys.argv[2:]: print('kept' if p in t else 'LOST',ascii(p))
P
}
notice nwd.cpp 'Wszelkie prawa zastrzeżone' 'A. Yazar' 'Kaikki oikeudet pidätetään'
g++ -w nwd.cpp -o "$T/p"; "$T/p"
