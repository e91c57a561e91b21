set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
gcc -w -shared -fPIC stats.c -o "$T/s.so"
python3 -c 'import ctypes,sys; l=ctypes.CDLL(sys.argv[1]); print(l.triangle_number(10), l.digit_sum(1234))' "$T/s.so" 2>/dev/null
