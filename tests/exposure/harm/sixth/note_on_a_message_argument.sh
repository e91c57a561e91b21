set -e
gcc main.c -o m; ./m; xgettext -k_ -c --no-location --omit-header -o - main.c
