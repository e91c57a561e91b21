#include <cstdio>
#include <deque>
#include <vector>

struct job_t {
    int arrive;
    int need;
    int left;
    int done;
};

static std::vector<job_t> jobs;
static std::deque<int> ready;
static int next_job = 0;

static void admit(int now) {
    while (next_job < (int)jobs.size() && jobs[next_job].arrive <= now) {
        ready.push_back(next_job);
        ++next_job;
    }
}

int main() {
    int n, quantum;
    if (std::scanf("%d %d", &n, &quantum) != 2) return 1;
    jobs.resize(n);
    for (int i = 0; i < n; ++i) {
        std::scanf("%d %d", &jobs[i].arrive, &jobs[i].need);
        jobs[i].left = jobs[i].need;
    }
    int now = 0, finished = 0;
    while (finished < n) {
        admit(now);
        if (ready.empty()) {
            now = jobs[next_job].arrive;
            continue;
        }
        const int cur = ready.front();
        ready.pop_front();
        const int slice = jobs[cur].left < quantum ? jobs[cur].left : quantum;
        now += slice;
        jobs[cur].left -= slice;
        admit(now);
        if (jobs[cur].left == 0) {
            jobs[cur].done = now;
            ++finished;
        } else {
            ready.push_back(cur);
        }
    }
    double waited = 0.0;
    for (int i = 0; i < n; ++i) {
        std::printf("job %d ends at %d\n", i + 1, jobs[i].done);
        waited += jobs[i].done - jobs[i].arrive - jobs[i].need;
    }
    std::printf("mean wait %.2f\n", waited / n);
    return 0;
}
