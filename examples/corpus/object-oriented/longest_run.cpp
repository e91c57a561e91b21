#include <cstddef>
#include <iostream>
#include <string>

class RunSolver {
public:
    RunSolver() : m_start(0), m_answer(0) {}

    void Read(std::istream &in) {
        in >> this->m_word;
    }

    void Run() {
        for (size_t idx = 0; idx != this->m_word.size(); ++idx) {
            if (this->m_word.at(idx) != this->m_word.at(this->m_start)) {
                this->m_start = idx;
            }
            this->Update(idx - this->m_start + 1);
        }
    }

    void Write(std::ostream &out, unsigned id) const {
        out << "Case #" << id << ": " << this->m_answer << "\n";
    }

private:
    void Update(size_t candidate) {
        if (this->m_answer < candidate) {
            this->m_answer = candidate;
        }
    }

    size_t m_start;
    size_t m_answer;
    std::string m_word;
};

int main(int argc, char **argv) {
    unsigned total = 0;
    std::cin >> total;
    for (unsigned id = 0; id != total; ++id) {
        RunSolver solver;
        solver.Read(std::cin);
        solver.Run();
        solver.Write(std::cout, id + 1);
    }
    return 0;
}
