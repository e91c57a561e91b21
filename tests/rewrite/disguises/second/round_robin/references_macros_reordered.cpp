#include <vector>
#include <deque>
#include <cstdio>

#define SZ(c) ((int)(c).size())
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define forn(i, n) for (int i = 0; i < (n); ++i)
typedef double real_t;

struct job_t {
    int done;
    int left;
    int need;
    int arrive;
};

static int next_job = 0;
static std::deque<int> ready;
static std::vector<job_t> jobs;
static void admit(int now);

int main() {
    real_t waited = 0.0;
    int finished = 0, now = 0;
    int n, quantum;
    const int got = std::scanf("%d %d", &n, &quantum);
    if (got != 2) return 1;
    jobs.resize(n);
    forn(i, n) {
        job_t &j = jobs[i];
        std::scanf("%d %d", &j.arrive, &j.need);
        j.left = j.need;
    }
    while (finished < n) {
        admit(now);
        if (ready.empty()) {
            now = jobs[next_job].arrive;
            continue;
        }
        const int cur = ready.front();
        job_t &j = jobs[cur];
        const int slice = SMALLER(j.left, quantum);
        j.left -= slice;
        now += slice;
        ready.pop_front();
        admit(now);
        if (j.left == 0) {
            ++finished;
            j.done = now;
        } else {
            ready.push_back(cur);
        }
    }
    forn(i, n) {
        const int turnaround = jobs[i].done - jobs[i].arrive;
        waited += turnaround - jobs[i].need;
        std::printf("job %d ends at %d\n", i + 1, jobs[i].done);
    }
    const real_t mean = waited / n;
    std::printf("mean wait %.2f\n", mean);
    return 0;
}

static void admit(int now) {
    while (next_job < SZ(jobs) && jobs[next_job].arrive <= now) {
        ready.push_back(next_job);
        ++next_job;
    }
}
