"""Seeded programs in seeded styles, with the things that mislead a count: slips, dead branches and prose."""

import random

_WAYS = {
    "brace": [" {", "{", "\n{"],
    "indent": ["\t", "  ", "   ", "    ", "        "],
    "keyword": [" (", "("],
    "equals": [" = ", "="],
    "comma": [", ", ","],
    "call": ["(", "( "],
    "else": [" else", "\nelse"],
    "step": ["++{}", "{}++"],
    "and": [" && ", " and "],
    "or": [" || ", " or "],
    "real": ["float", "double"],
    "null": ["NULL", "nullptr"],
    "endless": ["while (true)", "while(1)", "for (;;)"],
    "print": ["std::cout << {} << std::endl;", "std::cout<<{}<<'\\n';", 'printf("%d\\n", {});'],
    "read": ["std::cin >> {};", 'scanf("%d", &{});'],
    "comment": ["// {}", "//{}", "/* {} */", "/*\n{}\n*/"],
    "header": ["vector", "string", "cmath", "map"],
    "rare": ["const int kept = 1;", "auto kept = 2;", "unsigned kept = 3;", "typedef int kept;"],
}
_NAMES = ["a", "b", "n", "acc", "rowCount", "best_sum", "tmp", "total", "lo", "hi", "maxSeen", "res", "zz"]
_PROSE = ["try again", "cout << x; if(x){ i++; }", "see scanf, NULL and goto", "it's a = b"]


class Writer:
    """Keeps to one way of doing each thing, but for a share of slips."""

    def __init__(self, seed, slips=0.03):
        self._chance = random.Random(f"writer {seed}")
        self._ways = {thing: self._chance.choice(ways) for thing, ways in _WAYS.items()}
        self._names = self._chance.sample(_NAMES, 3)
        self._slips = slips

    def program(self, functions=2, inserted=""):
        """The text, and the lines of `inserted`, which stands before `main`."""
        top = f"#include <cstdio>\n#include <iostream>\n#include <{self._way('header')}>\n"
        top += self._chance.choice(["", "using namespace std;\n", "#define LIMIT 100\n"])
        names = [f"f{self._chance.randrange(10**6)}" for _ in range(functions)]
        top += "".join(f"\n{self.function(name)}" for name in names) + "\n"
        calls = [f"{name}{self._way('call')}1{self._way('comma')}2);" for name in names]
        main = self._block("int main()", [*calls, "return 0;"])
        first = top.count("\n") + 1
        return f"{top}{inserted}{main}\n", set(range(first, first + inserted.count("\n")))

    def function(self, name, statements=4):
        first, second, third = self._names
        body = [f"int {third}{self._way('equals')}{self._expression(first, second)};", self._way("rare")]
        body += [self._statement(2) for _ in range(statements)]
        head = f"int {name}(int {first}{self._way('comma')}int {second})"
        return self._block(head, [*body, f"return {third};"]) + "\n"

    def _way(self, thing):
        return self._chance.choice(_WAYS[thing]) if self._chance.random() < self._slips else self._ways[thing]

    def _block(self, head, statements):
        indent = self._way("indent")
        lines = "\n".join(statements).split("\n")
        body = "".join(f"{line}\n" if line.startswith("#") else f"{indent}{line}\n" for line in lines)
        return f"{head}{self._way('brace')}\n{body}}}"

    def _expression(self, *names):
        terms = [self._chance.choice(names or self._names), str(self._chance.randrange(1, 500))]
        return self._chance.choice([" + ", " * ", " - ", " % ", " ^ "]).join(terms)

    def _statement(self, depth):
        name = self._chance.choice(self._names)
        simple = [
            f"{name}{self._way('equals')}{self._expression()};",
            f"{name} += {name} > 0 ? {self._expression()} : 1;",
            self._way("print").format(f"({self._expression()})"),
            self._way("read").format(name),
            self._way("step").format(name) + ";",
            self._way("comment").format(self._chance.choice(_PROSE)),
            f'puts("{self._chance.choice(_PROSE)}");',
            f"{{ {self._way('real')} *p = {self._way('null')}; }}",
        ]
        if not depth or self._chance.random() < 0.5:
            return self._chance.choice(simple)
        inner = [self._statement(depth - 1) for _ in range(2)]
        test = f"{name} < {self._expression()}{self._way(self._chance.choice(['and', 'or']))}{name} > 3"
        branch = self._block(f"if{self._way('keyword')}{test})", inner)
        step = self._way("step").format("i")
        return self._chance.choice(
            [
                branch,
                branch + self._block(self._way("else"), [simple[0]]),
                self._block(f"for{self._way('keyword')}int i{self._way('equals')}0; i < 9; {step})", inner),
                self._block(self._way("endless"), [*inner, "break;"]),
                f"#ifdef NEVER_DEFINED\n{branch}\n#else\n{simple[0]}\n#endif",
                f"#if (0)\n{branch}\n#endif",
            ]
        )
