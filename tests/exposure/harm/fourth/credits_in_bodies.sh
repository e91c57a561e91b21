set -e
gcc src/*.c -o u && ./u
cat src/*.c | tr -s ' \n/' ' ' | grep -oE 'marrowfen|old tinker|my brother'
