// Stands in for GCC's policy-based containers, which contest code uses and libc++ lacks. It only declares.
#pragma once
#include <functional>
#include <map>
#include <set>
#include <unordered_map>

namespace __gnu_pbds {
struct null_type {};
struct rb_tree_tag {};
struct splay_tree_tag {};
struct ov_tree_tag {};
template <class, class, class, class> struct null_node_update {};
template <class, class, class, class> struct tree_order_statistics_node_update {};

template <class Key, class Mapped, class Less> struct ordered_base : std::map<Key, Mapped, Less> {};
template <class Key, class Less> struct ordered_base<Key, null_type, Less> : std::set<Key, Less> {};

template <class Key, class Mapped, class Less = std::less<Key>, class Tag = rb_tree_tag,
          template <class, class, class, class> class Update = null_node_update>
struct tree : ordered_base<Key, Mapped, Less> {
    typename ordered_base<Key, Mapped, Less>::iterator find_by_order(std::size_t);
    std::size_t order_of_key(const Key &) const;
};

template <class Key, class Mapped, class Hash = std::hash<Key> >
struct gp_hash_table : std::unordered_map<Key, Mapped, Hash> {};
template <class Key, class Mapped, class Hash = std::hash<Key> >
struct cc_hash_table : std::unordered_map<Key, Mapped, Hash> {};
}  // namespace __gnu_pbds
