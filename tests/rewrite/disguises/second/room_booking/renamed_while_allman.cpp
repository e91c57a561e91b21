// Assigns each request to the first hall that is empty.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Request
{
	int start, finish, index;
};

bool by_start(const Request& lhs, const Request& rhs)
{
	if (lhs.start != rhs.start)
		return lhs.start < rhs.start;
	return lhs.index < rhs.index;
}

int main()
{
	int total, halls;
	cin >> total >> halls;
	vector<Request> req(total);
	int p = 0;
	while (p < total)
	{
		cin >> req[p].start >> req[p].finish;
		req[p].index = p;
		p++;
	}
	sort(req.begin(), req.end(), by_start);

	// greedy pass
	vector<int> busy_until(halls, 0), answer(total, -1);
	int used = 0;
	int q = 0;
	while (q < total)
	{
		int hall = -1;
		int h = 0;
		while (h < halls)
		{
			if (busy_until[h] <= req[q].start)
			{
				hall = h;
				break;
			}
			h++;
		}
		if (hall >= 0 && req[q].finish > req[q].start)
		{
			busy_until[hall] = req[q].finish;
			answer[req[q].index] = hall;
			used += (req[q].finish - req[q].start) * 60;
		}
		q++;
	}

	// report
	int k = 0;
	while (k < total)
	{
		if (answer[k] < 0) cout << "rejected\n";
		else cout << "room " << answer[k] + 1 << "\n";
		k++;
	}
	cout << used << " minutes booked\n";
	return 0;
}
