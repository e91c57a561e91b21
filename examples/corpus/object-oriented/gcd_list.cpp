#include <cstddef>
#include <iostream>
#include <vector>

class DivisorSolver {
public:
    DivisorSolver() : m_count(0), m_answer(0) {}

    void Read(std::istream &in) {
        in >> this->m_count;
        this->m_items.resize(this->m_count);
        for (size_t idx = 0; idx != this->m_count; ++idx) {
            in >> this->m_items.at(idx);
        }
    }

    void Run() {
        for (size_t idx = 0; idx != this->m_count; ++idx) {
            this->Update(this->m_items.at(idx));
        }
    }

    void Write(std::ostream &out, unsigned id) const {
        out << "Case #" << id << ": " << this->m_answer << "\n";
    }

private:
    void Update(long item) {
        while (item != 0) {
            long rest = this->m_answer % item;
            this->m_answer = item;
            item = rest;
        }
    }

    size_t m_count;
    long m_answer;
    std::vector<long> m_items;
};

int main(int argc, char **argv) {
    unsigned total = 0;
    std::cin >> total;
    for (unsigned id = 0; id != total; ++id) {
        DivisorSolver solver;
        solver.Read(std::cin);
        solver.Run();
        solver.Write(std::cout, id + 1);
    }
    return 0;
}
