// Finds the module that an event is of, in its profile or else in a dump.

#ifndef HLO_IO_TIME_INTERNAL_MODULE_FINDER_H_
#define HLO_IO_TIME_INTERNAL_MODULE_FINDER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "hlo/analysis/time/timings.h"
#include "hlo/io/choice.h"
#include "hlo/io/companions.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

template <typename Item>
class ProgramIndex {
 public:
  // Without a `program_id`, the module's own id stands in. The two are equal on
  // a GPU and the CPU, within one process.
  void Add(const Item& item,
           std::optional<uint64_t> program_id = std::nullopt) {
    Namesakes& namesakes = by_name_[item.name];
    namesakes.by_id.emplace(
        program_id.value_or(std::optional<int64_t>(item.id).value_or(0)),
        &item);
    namesakes.are_ids_certain = program_id.has_value();
    ++namesakes.count;
  }

  // Two modules may share a name, so that decides only if the ids cannot.
  const Item* Find(const TimedEvent& event,
                   bool is_only_program_of_name = true) const {
    const auto named = by_name_.find(event.module);
    if (named == by_name_.end()) return nullptr;
    const auto& [by_id, count, are_ids_certain] = named->second;
    if (const auto found = by_id.find(event.program_id); found != by_id.end())
      return found->second;
    const bool is_another = are_ids_certain && event.program_id != 0;
    return count == 1 && is_only_program_of_name && !is_another
               ? by_id.begin()->second
               : nullptr;
  }

 private:
  struct Namesakes {
    absl::flat_hash_map<uint64_t, const Item*> by_id;
    size_t count = 0;
    bool are_ids_certain = false;
  };

  absl::flat_hash_map<std::string_view, Namesakes> by_name_;
};

class ModuleFinder {
 public:
  struct Found {
    // It is null if it is not at hand.
    std::shared_ptr<const Module> module;
    Companions companions;
  };

  // `folder` may be empty.
  absl::Status ListDump(const std::string& folder);
  // `profile` must last until the next is opened.
  void Open(const ModuleFile& profile);

  // Returns the id that `hlo ls` shows, or else the event's own.
  std::optional<int64_t> IdOf(const TimedEvent& event) const;
  Found Read(const TimedEvent& event,
             absl::FunctionRef<void(std::string)> note);

 private:
  bool IsOnlyProgramOfName(const TimedEvent& event);

  const ModuleFile* profile_ = nullptr;
  ProgramIndex<ModuleFile::Entry> in_profile_;
  std::vector<StoredModule> dumped_;
  ProgramIndex<StoredModule> in_dump_;
  // The ids that ran under each name. They are listed on first use.
  absl::flat_hash_map<std::string_view, absl::flat_hash_set<uint64_t>>
      programs_;
};

}  // namespace hlo::internal

#endif  // HLO_IO_TIME_INTERNAL_MODULE_FINDER_H_
