// Many small sets of instructions or computations, each readable as a span.

#ifndef HLO_IR_INTERNAL_HANDLE_SETS_H_
#define HLO_IR_INTERNAL_HANDLE_SETS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/strings.h"

namespace hlo::internal {

// Sets are numbered, and empty until something is added. A set is in order of
// insertion until something is removed. Changes take constant time, and leave
// the memory of earlier spans readable.
template <typename Handle>
class HandleSets {
 public:
  absl::Span<const Handle> operator[](uint32_t set) const {
    return set < sets_.size() ? sets_[set].span() : absl::Span<Handle>();
  }

  void Reserve(size_t sets) { sets_.reserve(sets); }

  // `member` must be absent, or the last that was added.
  void Append(uint32_t set, Handle member) {
    if (set >= sets_.size()) sets_.resize(set + 1);
    ArenaVector<Handle>& members = sets_[set];
    if (members.size() > 0 && members.span().back() == member) return;
    if (const auto found = places_.find(set); found != places_.end()) {
      found->second[member.id()] = members.size();
    }
    members.PushBack(member, arena_);
  }

  void Insert(uint32_t set, Handle member) {
    if (IndexInSet(set, member) == (*this)[set].size()) Append(set, member);
  }

  void Remove(uint32_t set, Handle member) {
    const size_t place = IndexInSet(set, member);
    if (place == (*this)[set].size()) return;
    const absl::Span<Handle> members = sets_[set].span();
    members[place] = members.back();
    if (const auto found = places_.find(set); found != places_.end()) {
      found->second[members.back().id()] = place;
      found->second.erase(member.id());
    }
    sets_[set].Truncate(members.size() - 1);
  }

 private:
  static constexpr size_t kMostToScan = 32;

  // Returns the index of `member`, or the size of the set if it is absent.
  size_t IndexInSet(uint32_t set, Handle member) {
    const absl::Span<const Handle> members = (*this)[set];
    if (members.size() <= kMostToScan) {
      return std::ranges::find(members, member) - members.begin();
    }
    auto& places = places_[set];
    if (places.empty()) {
      for (size_t i = 0; i < members.size(); ++i) places[members[i].id()] = i;
    }
    const auto found = places.find(member.id());
    return found == places.end() ? members.size() : found->second;
  }

  Arena arena_;
  std::vector<ArenaVector<Handle>> sets_;
  // For each large set that was searched, the index of each member by its id.
  absl::flat_hash_map<uint32_t, absl::flat_hash_map<uint32_t, size_t>> places_;
};

// Records which instructions or computations have each name, within numbered
// scopes.
template <typename Handle>
class NameSets {
 public:
  absl::Span<const Handle> Find(uint32_t scope, std::string_view name) const {
    const auto found = numbers_.find(Key(scope, ToAbsl(name)));
    if (found == numbers_.end()) return {};
    return holders_[found->second];
  }

  void Reserve(size_t names) {
    numbers_.reserve(names);
    holders_.Reserve(names);
  }
  void Add(uint32_t scope, Handle holder) {
    holders_.Append(NumberOf(scope, holder.name()), holder);
  }
  void Remove(uint32_t scope, Handle holder) {
    holders_.Remove(NumberOf(scope, holder.name()), holder);
  }

 private:
  using Key = std::pair<uint32_t, absl::string_view>;

  uint32_t NumberOf(uint32_t scope, std::string_view name) {
    const auto next = static_cast<uint32_t>(numbers_.size());
    return numbers_.try_emplace(Key(scope, ToAbsl(name)), next).first->second;
  }

  absl::flat_hash_map<Key, uint32_t> numbers_;
  HandleSets<Handle> holders_;
};

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_HANDLE_SETS_H_
