set -e
gcc proto.c -o o; ./o
if gcc -fpack-struct proto.c -o p 2>/dev/null; then echo "packed build accepted"; else echo "packed build refused"; fi
