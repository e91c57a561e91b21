#include <cstddef>
#include <iostream>
#include <stack>
#include <string>

class BracketSolver {
public:
    BracketSolver() : m_answer(true) {}

    void Read(std::istream &in) {
        in >> this->m_word;
    }

    void Run() {
        for (size_t idx = 0; idx != this->m_word.size(); ++idx) {
            this->Update(this->m_word.at(idx));
        }
        this->m_answer = this->m_answer && this->m_open.empty();
    }

    void Write(std::ostream &out, unsigned id) const {
        out << "Case #" << id << ": " << (this->m_answer ? "YES" : "NO") << "\n";
    }

private:
    void Update(char item) {
        size_t kind = std::string("([{)]}").find(item);
        if (kind < 3) {
            this->m_open.push(kind);
        } else if (!this->m_open.empty() && this->m_open.top() + 3 == kind) {
            this->m_open.pop();
        } else {
            this->m_answer = false;
        }
    }

    bool m_answer;
    std::string m_word;
    std::stack<size_t> m_open;
};

int main(int argc, char **argv) {
    unsigned total = 0;
    std::cin >> total;
    for (unsigned id = 0; id != total; ++id) {
        BracketSolver solver;
        solver.Read(std::cin);
        solver.Run();
        solver.Write(std::cout, id + 1);
    }
    return 0;
}
