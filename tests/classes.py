"""A small class of the examples' styles, and the ways in which it may be handed in."""

import io
import zipfile

from tests.support import EXAMPLES, example

STYLES = {
    "Quorv Zéphlin": "modern",
    "Blathix Omn": "textbook",
    "Wumbric Oxlet": "contest",
    "Jorvexa Tull": "classic-c",
}
TASKS = ("brackets", "count_primes", "gcd_list", "grid_paths", "longest_run")
NEW_TASK = "max_subarray"


def work(style, task=NEW_TASK):
    return (EXAMPLES / "corpus" / STYLES.get(style, style) / f"{task}.cpp").read_text()


def past_work():
    return {f"{student}/{task}.cpp": work(student, task) for student in STYLES for task in TASKS}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


PASTED = """\
std::vector<long long> dijkstra( const std::vector<std::vector<std::pair<int,int>>> &Adj_List, int Src_Node )
{
	// Initialise every distance to "infinity"
	std::vector<long long> Dist_To( Adj_List.size( ), 1000000000000000000LL );
	std::priority_queue<std::pair<long long,int>> Work_Heap;
	Dist_To[ Src_Node ] = 0LL;
	Work_Heap.push( std::make_pair( 0LL, Src_Node ) );
	while ( !Work_Heap.empty( ) )
	{
		long long Cur_Dist = -Work_Heap.top( ).first;
		int Cur_Node = Work_Heap.top( ).second;
		Work_Heap.pop( );
		if ( Cur_Dist > Dist_To[ Cur_Node ] ) continue;
		for ( size_t Edge_Idx = 0U; Edge_Idx != Adj_List[ Cur_Node ].size( ); Edge_Idx += 1U )
		{
			int Next_Node = Adj_List[ Cur_Node ][ Edge_Idx ].first;
			long long Next_Dist = Cur_Dist + Adj_List[ Cur_Node ][ Edge_Idx ].second;
			if ( Next_Dist >= Dist_To[ Next_Node ] ) continue;
			Dist_To[ Next_Node ] = Next_Dist;
			Work_Heap.push( std::make_pair( -Next_Dist, Next_Node ) );
		}
	}
	return Dist_To;
}
"""


def with_pasted(text):
    """The text, and the first and last of the lines that were pasted."""
    before, main, after = text.partition("int main(")
    first = before.count("\n") + 1
    return f"{before}{PASTED}\n{main}{after}", (first, first + PASTED.count("\n") - 1)


def troubled_class():
    """One copies from another, one hands in a stranger's program, and one pastes a function."""
    return {
        "Quorv Zéphlin/main.cpp": f"// By Quorv Zephlin\n{work('modern')}",
        "Blathix Omn/main.cpp": f"// with thanks to Quorv\n{work('modern')}".encode() + b"// caf\xe9\n",
        "Wumbric Oxlet/main.cpp": example("stranger"),
        "Jorvexa Tull/main.cpp": with_pasted(work("classic-c"))[0],
    }
