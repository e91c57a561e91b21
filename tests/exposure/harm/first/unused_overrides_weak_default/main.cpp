void run();
int batch_size() { return 64; }
int retry_limit = 9;
int main() { run(); }
