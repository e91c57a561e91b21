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
    for (;;) {
        if (!(next_job < (int)jobs.size() && jobs[next_job].arrive <= now)) break;
        ready.push_back(next_job);
        ++next_job;
    }
}

int main() {
    const int rc_ok = 0;
    const int rc_bad = 1;
    int n, quantum;
    if (std::scanf("%d %d", &n, &quantum) != 2) return rc_bad;
    jobs.resize(n);
    for (int i = 0; i < n; ++i) {
        std::scanf("%d %d", &jobs[i].arrive, &jobs[i].need);
        jobs[i].left = jobs[i].need;
    }
    int now = 0, finished = 0;
    if (finished < n) do {
        admit(now);
        if (!ready.empty()) {
            const int cur = ready.front();
            ready.pop_front();
            int slice;
            if (jobs[cur].left < quantum) slice = jobs[cur].left;
            else slice = quantum;
            now += slice;
            jobs[cur].left -= slice;
            admit(now);
            if (jobs[cur].left != 0) {
                ready.push_back(cur);
            } else {
                jobs[cur].done = now;
                ++finished;
            }
        } else {
            now = jobs[next_job].arrive;
        }
    } while (finished < n);
    double waited = 0.0;
    for (int i = 0; i < n; ++i) {
        std::printf("job %d ends at %d\n", i + 1, jobs[i].done);
        waited += jobs[i].done - jobs[i].arrive - jobs[i].need;
    }
    std::printf("mean wait %.2f\n", waited / n);
    return rc_ok;
}
