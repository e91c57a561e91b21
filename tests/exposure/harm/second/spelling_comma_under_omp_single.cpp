#include <cstdio>
int main() {
    int rounds = 0;
    int seen[3] = {0, 0, 0};
#pragma omp parallel for ordered num_threads(3)
    for (int i = 0; i < 3; i++) {
        seen[i] = i;
    }
#pragma omp parallel num_threads(3)
    {
#pragma omp single
        rounds++, puts("setup");
    }
    printf("%d %d\n", rounds, seen[2]);
}
