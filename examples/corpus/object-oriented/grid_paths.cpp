#include <cstddef>
#include <iostream>
#include <vector>

class PathSolver {
public:
    PathSolver() : m_height(0), m_width(0) {}

    void Read(std::istream &in) {
        in >> this->m_height >> this->m_width;
        this->m_items.resize(this->m_height * this->m_width);
        for (size_t idx = 0; idx != this->m_items.size(); ++idx) {
            in >> this->m_items.at(idx);
        }
    }

    void Run() {
        this->m_table.assign(this->m_width + 1, 0);
        this->m_table.at(1) = 1;
        for (size_t idx = 0; idx != this->m_items.size(); ++idx) {
            this->Update(idx % this->m_width + 1, this->m_items.at(idx));
        }
    }

    void Write(std::ostream &out, unsigned id) const {
        out << "Case #" << id << ": " << this->m_table.back() << "\n";
    }

private:
    static const long kModulus = 1000000007;

    void Update(size_t column, char item) {
        long sum = this->m_table.at(column) + this->m_table.at(column - 1);
        this->m_table.at(column) = (item == '#') ? 0 : sum % kModulus;
    }

    size_t m_height;
    size_t m_width;
    std::vector<char> m_items;
    std::vector<long> m_table;
};

int main(int argc, char **argv) {
    unsigned total = 0;
    std::cin >> total;
    for (unsigned id = 0; id != total; ++id) {
        PathSolver solver;
        solver.Read(std::cin);
        solver.Run();
        solver.Write(std::cout, id + 1);
    }
    return 0;
}
