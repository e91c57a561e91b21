#include <cstddef>
#include <iostream>
#include <vector>

class PrimeSolver {
public:
    PrimeSolver() : m_limit(0), m_answer(0) {}

    void Read(std::istream &in) {
        in >> this->m_limit;
        this->m_crossed.assign(this->m_limit + 1, false);
    }

    void Run() {
        for (size_t idx = 2; idx <= this->m_limit; ++idx) {
            if (!this->m_crossed.at(idx)) {
                this->m_answer += 1;
                this->CrossOut(idx);
            }
        }
    }

    void Write(std::ostream &out, unsigned id) const {
        out << "Case #" << id << ": " << this->m_answer << "\n";
    }

private:
    void CrossOut(size_t step) {
        for (size_t idx = step; idx <= this->m_limit; idx += step) {
            this->m_crossed.at(idx) = true;
        }
    }

    size_t m_limit;
    size_t m_answer;
    std::vector<bool> m_crossed;
};

int main(int argc, char **argv) {
    unsigned total = 0;
    std::cin >> total;
    for (unsigned id = 0; id != total; ++id) {
        PrimeSolver solver;
        solver.Read(std::cin);
        solver.Run();
        solver.Write(std::cout, id + 1);
    }
    return 0;
}
