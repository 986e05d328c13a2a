#include "hlo/io/time/internal/module_finder.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/io/companions.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/load.h"
#include "hlo/io/time/events.h"

namespace hlo::internal {

absl::Status ModuleFinder::ListDump(const std::string& folder) {
  if (folder.empty()) return absl::OkStatus();
  if (std::error_code ignored; !std::filesystem::exists(folder, ignored))
    return absl::NotFoundError(Cat("there is no folder ", folder));
  DumpFaults faults;
  for (const CatalogEntry& entry :
       Catalog({folder}, {.stage = "after"}, faults)) {
    if (entry.is_dumped) dumped_.push_back(entry.stages.back());
  }
  for (const StoredModule& module : dumped_) in_dump_.Add(module);
  if (!faults.errors.empty()) return faults.errors[0];
  return dumped_.empty()
             ? absl::NotFoundError(
                   Cat(folder, " holds no module from after optimizations"))
             : absl::OkStatus();
}

void ModuleFinder::Open(const ModuleFile& profile) {
  profile_ = &profile;
  in_profile_ = {};
  programs_.clear();
  for (const ModuleFile::Entry& entry : profile.entries())
    in_profile_.Add(entry, entry.program_id);
}

std::optional<int64_t> ModuleFinder::IdOf(const TimedEvent& event) const {
  const ModuleFile::Entry* entry = in_profile_.Find(event);
  return entry == nullptr ? static_cast<int64_t>(event.program_id) : entry->id;
}

bool ModuleFinder::IsOnlyProgramOfName(const TimedEvent& event) {
  const auto list = [this](const TimedDevice&, const TimedEvent& each) {
    programs_[each.module].insert(each.program_id);
  };
  // The caller's own reading reports any damage.
  if (programs_.empty())
    ReadEvents(profile_->source(), {list, [] {}, [](size_t) {}}).IgnoreError();
  return programs_[event.module].size() == 1;
}

ModuleFinder::Found ModuleFinder::Read(
    const TimedEvent& event, absl::FunctionRef<void(std::string)> note) {
  const std::string name = Quoted(event.module);
  ParseResult read;
  Companions companions;
  if (const ModuleFile::Entry* entry = in_profile_.Find(event)) {
    read = profile_->Read(*entry);
    companions = Companions("", entry->buffer_assignment);
  } else if (dumped_.empty() || event.module.empty()) {
    return {};
  } else if (const StoredModule* dumped =
                 in_dump_.Find(event, IsOnlyProgramOfName(event))) {
    if (std::cmp_not_equal(dumped->id.value_or(0), event.program_id))
      note(Cat(name, " is taken from ",
               std::filesystem::path(dumped->file).filename().string(),
               " by its name alone; the rates and lines hold only if that is "
               "the program which ran"));
    if (absl::StatusOr<LoadedFile> loaded = Load(dumped->file); loaded.ok())
      read = *std::move(loaded);
    companions = Companions(dumped->file, "");
  } else {
    note(Cat("the dump has no ", name, " with the id ", event.program_id,
             ", and the name alone does not find one"));
    return {};
  }
  if (read.modules.size() == 1)
    return {std::make_shared<const Module>(std::move(read.modules[0])),
            std::move(companions)};
  note(Cat("the module ", name, " cannot be read; `hlo check` says why"));
  return {};
}

}  // namespace hlo::internal
