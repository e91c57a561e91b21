"""What `strict` does beyond `standard`, for `np-cli rules`. Both sides of an example have one strict form."""

from np_core.rewrite.rules.rule import Description, Example

PASSES = (
    Description(
        id="helper-function",
        habit="Code moved into a helper function or a lambda",
        explanation="""Puts the body of a helper in the place of its calls, whether it returns a value,
        returns early or is a lambda. A comparison that is handed to a library algorithm becomes a lambda
        in the call.

        Recursive functions, templates, methods and operators stay, as do helpers that return a reference,
        that have a static variable and several calls, or that would add over 20,000 tokens. Lossy: a call
        is worked out before the rest of its expression.""",
        lossy=True,
        examples=(
            Example(
                """bool has(vector<int> &v, int k) { for (int x : v) if (x == k) return true; return false; }
                int main() { vector<int> v(9); int k; cin >> k; cout << has(v, k); }""",
                """int main() { vector<int> v(9); int k; cin >> k; bool found = false;
                for (int x : v) if (x == k) { found = true; break; } cout << found; }""",
            ),
            Example(
                "int main() { int n; cin >> n; auto twice = [](int k) { return 2 * k; }; cout << twice(n); }",
                "int main() { int n; cin >> n; cout << n * 2; }",
            ),
        ),
    ),
    Description(
        id="constant",
        habit="A number's or a string's spelling, and its name",
        explanation="""Works out operators on constants, writes each literal one way, and puts a
        constant's value in the place of its name. Lossy: integers are taken to be 64 bits wide.""",
        lossy=True,
        examples=(
            Example(
                r'const int N = 0x10 * 2; int main() { cout << "\x6e=" << N + (3 - 2); }',
                'int main() { cout << "n=" << 33; }',
            ),
        ),
    ),
    Description(
        id="expression",
        habit="One of several spellings of an expression",
        explanation="""Chooses one spelling of increments, compound assignments, sums, comparisons,
        negations, casts, subscripts and parentheses, and drops `std::`. Lossy: NaN is taken not to occur.""",
        lossy=True,
        examples=(
            Example(
                "void f(int *a, int i) { if (!(0 >= i || *(a + i) == 0)) a[i] = 1 + a[i]; }",
                "void f(int *a, int i) { if (i > 0 && a[i]) a[i]++; }",
            ),
        ),
    ),
    Description(
        id="control-flow",
        habit="One of several shapes of a choice or a loop",
        explanation="""Gives one shape to `if`, `?:`, `switch`, early exits, comma expressions and all
        loops but the range-based `for`. A function with `try`, a pragma, a backward `goto` or a header's
        block macro gets only the rules of `standard`. Lossy: a `do` loop over a counter is taken to need
        its first turn.""",
        lossy=True,
        examples=(
            Example(
                "void f(int n) { for (;;) { if (n < 1) break; switch (n % 3) { case 1: cout << n; } n--; } }",
                "void f(int n) { while (n >= 1) { if (n % 3 == 1) cout << n; n--; } }",
            ),
            Example(
                "int f(int a, int b) { if (a) { if (b) return 1; } return 2; }",
                "int f(int a, int b) { return a && b ? 1 : 2; }",
            ),
        ),
    ),
    Description(
        id="variable",
        habit="Where a variable is declared, and whether a value has a name",
        explanation="""Declares each local variable where it is first needed, gives each separate use of a
        name a variable of its own, and takes out variables that only carry a value. A global stays a
        global. Lossy: a value no longer takes on the width or the sign of the variable that carried it.""",
        lossy=True,
        examples=(
            Example(
                "int main() { int n, half, code = 0; cin >> n; half = n / 2; cout << half; return code; }",
                "int main() { int n; cin >> n; cout << n / 2; }",
            ),
        ),
    ),
    Description(
        id="dead-code",
        habit="Code that has no effect",
        explanation="""Removes what cannot be reached, tests that always come out the same, and whatever
        no output depends on. Code that is dead only for the inputs that occur stays. Lossy: loops are
        taken to end.""",
        lossy=True,
        examples=(
            Example(
                "void f(int n) { int sum = 0; while (n--) { sum += n; if (n * n < 0) return; cout << n; } }",
                "void f(int n) { while (n--) cout << n; }",
            ),
        ),
    ),
    Description(
        id="unused-constant",
        habit="A local constant that is never used",
        explanation="Removes the local constants that nothing refers to, as part of `dead-code`.",
        examples=(Example("int f(int n) { const int a = 1; return n; }", "int f(int n) { return n; }"),),
    ),
    Description(
        id="order",
        habit="The order of independent statements, globals and functions",
        explanation="""Puts each statement just before the first that needs it, and a program's globals
        and functions in the order in which `main` comes to need them. Input and output keep their order.""",
        examples=(
            Example(
                "int a, b; int main() { cin >> a >> b; b *= b; a /= 2; cout << a << b << a; }",
                "int b; int a; int main() { cin >> a >> b; a /= 2; b *= b; cout << a << b << a; }",
            ),
        ),
    ),
)
