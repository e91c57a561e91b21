# include <deque>
# include <iostream>
# include <iterator>
# include <set>

using std::deque ;
using std::set ;
using Num = signed long int ;
using Feed = std::istream_iterator < Num > ;

template < typename Heap >
Heap Place_Card ( Heap Tops , Num Card )
   {
   typename Heap::iterator Spot { Tops.lower_bound ( Card ) } ;
   if ( not ( Spot == Tops.end ( ) ) ) Tops.erase ( Spot ) ;
   Tops.insert ( Card ) ;
   return Tops ;
   }

Num Draw ( deque < Num > & Deck )
   {
   Num Card { Deck [ 0 ] } ;
   Deck.pop_front ( ) ;
   return Card ;
   }

void Play_Round ( deque < Num > & Deck , Num Round , Num Last )
   {
   if ( Round > Last or Deck.empty ( ) ) return ;
   set < Num > Tops ;
   Num Left { Draw ( Deck ) } ;
   do Tops = Place_Card ( Tops , Draw ( Deck ) ) ;
   while ( ( Left -= 1 ) not_eq 0 ) ;
   std::cout << "Case #" << Round << ": " << Tops.size ( ) ;
   std::cout.put ( 10 ) ;
   Play_Round ( Deck , Round + 1 , Last ) ;
   }

signed main ( )
   {
   deque < Num > Deck ( Feed { std::cin } , Feed { } ) ;
   Play_Round ( Deck , 1 , Draw ( Deck ) ) ;
   }
