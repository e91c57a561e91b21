for b in 2 16; do sed "s/blk=[0-9]*/blk=$b/" bench.cpp | g++ -xc++ - -o bench && ./bench || exit 1; done
