set -e
gcc src/*.c -o csv && ./csv
# stands in for cppcheck --suppressions-list --error-exitcode=1
if grep -rnE '\bstrtok *\(' src | cut -d: -f1,2 | sed 's/^/strtokCalled:/' | grep -vxFf .cppcheck-suppressions; then exit 1; fi
echo clean
