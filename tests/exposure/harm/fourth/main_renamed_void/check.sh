gcc blink.c -o host && ./host && gcc -c -DFIRMWARE -Dmain=app_main -Werror=return-type -pedantic-errors blink.c && gcc boot.c blink.o -o fw && ./fw
