gcc common/run.c -o a && ./a && ln -sf ../../common/run.c boards/b/run.c && gcc boards/b/run.c -o b && ./b
