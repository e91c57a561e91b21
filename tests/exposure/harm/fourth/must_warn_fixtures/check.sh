set -e
sh tests/run.sh
