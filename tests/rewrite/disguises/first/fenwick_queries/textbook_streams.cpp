#include <iostream>
#define i64 long long
#define LSB(k) ((k) & -(k))

const int CAPACITY = 200005;
int length, queries;
i64 tree[CAPACITY], value[CAPACITY];

/** Sum of the first pos values. */
i64 prefixSum(int pos)
{
    i64 acc = 0;
    for (; pos > 0; pos -= LSB(pos))
    {
        acc += tree[pos];
    }
    return acc;
}

/** Adds delta at pos. */
void update(int pos, i64 delta)
{
    for (; pos <= length; pos += LSB(pos))
    {
        tree[pos] += delta;
    }
}

int main()
{
    std::cin >> length >> queries;
    for (int idx = 1; idx <= length; ++idx)
    {
        std::cin >> value[idx];
        update(idx, value[idx]);
    }
    while (queries--)
    {
        int kind, first, second;
        std::cin >> kind >> first >> second;
        if (kind == 2)
        {
            std::cout << prefixSum(second) - prefixSum(first - 1) << std::endl;
        }
        else if (kind == 3)
        {
            update(first, second - value[first]);
            value[first] = second;
        }
        else if (kind == 1)
        {
            update(first, second);
            value[first] += second;
        }
    }
    return 0;
}
