set -e
gcc -o app calc.c; ./app
python3 test_readme.py
