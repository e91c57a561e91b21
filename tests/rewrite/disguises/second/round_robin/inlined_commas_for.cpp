#include <cstdio>
#include <deque>
#include <vector>

struct job_t {
    int arrive, need, left, done;
};

static std::vector<job_t> jobs;
static std::deque<int> ready;
static int next_job = 0;

int main() {
    int n, quantum, i, now, finished, cur, slice;
    double waited;
    if (std::scanf("%d %d", &n, &quantum) != 2) return 1;
    for (jobs.resize(n), i = 0; i < n; ++i)
        std::scanf("%d %d", &jobs[i].arrive, &jobs[i].need), jobs[i].left = jobs[i].need;
    for (now = 0, finished = 0; finished < n;) {
        for (; next_job < (int)jobs.size() && jobs[next_job].arrive <= now; ++next_job)
            ready.push_back(next_job);
        if (ready.empty()) {
            now = jobs[next_job].arrive;
            continue;
        }
        cur = ready.front(), ready.pop_front();
        slice = jobs[cur].left < quantum ? jobs[cur].left : quantum;
        now += slice, jobs[cur].left -= slice;
        for (; next_job < (int)jobs.size() && jobs[next_job].arrive <= now; ++next_job)
            ready.push_back(next_job);
        if (jobs[cur].left == 0)
            jobs[cur].done = now, ++finished;
        else
            ready.push_back(cur);
    }
    for (waited = 0.0, i = 0; i < n; ++i) {
        std::printf("job %d ends at %d\n", i + 1, jobs[i].done);
        waited += jobs[i].done - jobs[i].arrive - jobs[i].need;
    }
    std::printf("mean wait %.2f\n", waited / n);
    return 0;
}
