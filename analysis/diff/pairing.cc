#include "hlo/analysis/diff/pairing.h"

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"

namespace hlo::internal {

std::string_view StemOfModuleName(std::string_view name) {
  const size_t last = name.find_last_not_of("0123456789");
  return last != std::string_view::npos && name[last] == '.'
             ? name.substr(0, last)
             : name;
}

std::vector<std::optional<size_t>> PairModules(
    absl::Span<const ModuleIdentity> before,
    absl::Span<const ModuleIdentity> after) {
  using Key = std::pair<std::string_view, std::string_view>;
  // JAX compiles many modules of one name, so those that are equal go first.
  constexpr Key (*kKeys[])(const ModuleIdentity&) = {
      [](const ModuleIdentity& m) {
        return Key(StemOfModuleName(m.name), m.fingerprint);
      },
      [](const ModuleIdentity& m) { return Key(m.name, m.origin); },
      [](const ModuleIdentity& m) { return Key(m.name, ""); },
      [](const ModuleIdentity& m) {
        return Key(StemOfModuleName(m.name), "");
      }};
  std::vector<std::optional<size_t>> partners(before.size());
  std::vector<bool> is_taken(after.size());
  for (const auto key_of : kKeys) {
    std::map<Key, std::deque<size_t>> waiting;
    for (size_t i = 0; i < after.size(); ++i) {
      if (!is_taken[i]) waiting[key_of(after[i])].push_back(i);
    }
    for (size_t i = 0; i < before.size(); ++i) {
      std::deque<size_t>& seconds = waiting[key_of(before[i])];
      if (partners[i] || seconds.empty()) continue;
      partners[i] = seconds.front();
      is_taken[seconds.front()] = true;
      seconds.pop_front();
    }
  }
  return partners;
}

}  // namespace hlo::internal
