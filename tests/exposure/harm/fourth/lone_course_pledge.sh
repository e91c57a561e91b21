set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
notice() { python3 - "$@" <<'P'
import re,sys
t=' '.join(re.sub(r'//|/?\*+/?',' ',open(sys.argv[1],encoding='utf-8').read()).split())
for p in sys.argv[2:]: print('kept' if p in t else 'LOST',ascii(p))
P
}
notice hw3.cpp 'neither given nor received unauthorized aid' 'B. Student' '4 hours'
g++ -w hw3.cpp -o "$T/p"; "$T/p"
