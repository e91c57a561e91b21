#include <deque>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;

struct Process {
    int arrivalTime;
    int burst;
    int remaining;
    int completion;
};

static vector<Process> table;
static deque<int> runQueue;
static int cursor = 0;

static void enqueueArrivals(int tick) {
    while (cursor < (int)table.size() && table[cursor].arrivalTime <= tick) {
        runQueue.push_back(cursor);
        cursor++;
    }
}

int main() {
    int total, timeSlice;
    if (!(cin >> total >> timeSlice)) return 1;
    table.resize(total);
    for (int p = 0; p < total; p++) {
        cin >> table[p].arrivalTime >> table[p].burst;
        table[p].remaining = table[p].burst;
    }
    int tick = 0, completed = 0;
    while (completed < total) {
        enqueueArrivals(tick);
        if (runQueue.empty()) {
            tick = table[cursor].arrivalTime;
            continue;
        }
        const int pid = runQueue.front();
        runQueue.pop_front();
        const int ran = table[pid].remaining < timeSlice ? table[pid].remaining : timeSlice;
        tick = tick + ran;
        table[pid].remaining = table[pid].remaining - ran;
        enqueueArrivals(tick);
        if (table[pid].remaining == 0) {
            table[pid].completion = tick;
            completed += 1;
        } else {
            runQueue.push_back(pid);
        }
    }
    double idle = 0.0;
    for (int p = 0; p < total; p++) {
        cout << "job " << p + 1 << " ends at " << table[p].completion << '\n';
        idle = idle + (table[p].completion - table[p].arrivalTime - table[p].burst);
    }
    cout << "mean wait " << fixed << setprecision(2) << idle / total << '\n';
    return 0;
}
