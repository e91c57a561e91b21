void app_main(void);
int main(void){ app_main(); }
