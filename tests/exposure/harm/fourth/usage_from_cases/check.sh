make -s && ./trim -h -l
