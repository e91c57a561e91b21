set -e
while read -r p; do patch -s -F0 -p1 < port/$p; done < port/series
gcc *.c -o t && ./t
