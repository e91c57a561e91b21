#include <cstddef>
#include <iostream>
#include <vector>

class SubarraySolver {
public:
    SubarraySolver() : m_count(0), m_running(0), m_answer(0) {}

    void Read(std::istream &in) {
        in >> this->m_count;
        this->m_items.resize(this->m_count);
        for (size_t idx = 0; idx != this->m_count; ++idx) {
            in >> this->m_items.at(idx);
        }
    }

    void Run() {
        this->m_answer = this->m_items.front();
        for (size_t idx = 0; idx != this->m_count; ++idx) {
            this->Update(this->m_items.at(idx));
        }
    }

    void Write(std::ostream &out, unsigned id) const {
        out << "Case #" << id << ": " << this->m_answer << "\n";
    }

private:
    void Update(long item) {
        this->m_running = (this->m_running < 0) ? item : this->m_running + item;
        if (this->m_answer < this->m_running) {
            this->m_answer = this->m_running;
        }
    }

    size_t m_count;
    long m_running;
    long m_answer;
    std::vector<long> m_items;
};

int main(int argc, char **argv) {
    unsigned total = 0;
    std::cin >> total;
    for (unsigned id = 0; id != total; ++id) {
        SubarraySolver solver;
        solver.Read(std::cin);
        solver.Run();
        solver.Write(std::cout, id + 1);
    }
    return 0;
}
