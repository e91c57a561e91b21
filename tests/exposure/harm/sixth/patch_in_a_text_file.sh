set -e
gcc range.c -o m; ./m; git apply tests/off_by_one.txt; gcc range.c -o m; ./m; git apply -R tests/off_by_one.txt
