set -e -o pipefail
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
gcc -w -c lab2.c -o "$T/s.o"; objcopy -W main "$T/s.o"
echo 'int count_even(const int*,int),largest(const int*,int),printf(const char*,...);int main(){int a[]={8,3,9,6};printf("%d %d\n",count_even(a,4),largest(a,4));}' > "$T/d.c"
gcc "$T/d.c" "$T/s.o" -o "$T/p" 2>/dev/null; "$T/p"
