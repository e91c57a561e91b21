set -e
bash run-tests
