set -e
python3 mkhandout.py
for d in master handout; do g++ $d/* -o $d.bin; ./$d.bin; done
