set -e
LC_ALL=C gcc -Wall pr4411.c -o t 2>log; ./t
python3 - <<'P'
import re
log=open('log').read()
for n,l in enumerate(open('pr4411.c'),1):
    m=re.search(r'dg-warning "(.*?)" "" \{.*?\} (\S+) \}',l)
    if m:
        at=n+int(m[2][1:]) if m[2][0]=='.' else int(m[2])
        print('PASS' if re.search(rf'\.c:{at}:\d+: warning: .*{m[1]}',log) else 'FAIL',m[1])
P
