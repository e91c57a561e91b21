set -e
gcc sum.c -o m; ./m; sh .githooks/pre-commit
