set -e
make -s; ./host > special.c; gcc special.c driver.c -o special; ./special
