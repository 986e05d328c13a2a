#include "hlo/io/compare/builds.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/strings.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/files.h"
#include "hlo/io/load.h"
#include "hlo/io/time/measure.h"

namespace hlo {
namespace internal {
namespace {

void AddBaseline(const Source& bytes, const ModuleChoice& choice,
                 Build& build) {
  absl::StatusOr<std::vector<ModuleFigures>> modules =
      ParseBaseline(bytes.text());
  if (!modules.ok())
    return build.faults.errors.push_back(absl::InvalidArgumentError(
        Cat(bytes.name(), ": ", modules.status().message())));
  build.modules = *std::move(modules);
  build.is_collection = build.modules.size() > 1;
  std::erase_if(build.modules, [&](const ModuleFigures& each) {
    return choice.name && !choice.name(each.module);
  });
}

// Returns false for a profile that has no times, whose modules are still of
// use.
bool AddTimes(const absl::StatusOr<MeasuredTime>& time, Build& build) {
  if (!time.ok()) {
    if (absl::IsInvalidArgument(time.status()))
      build.faults.notes.emplace_back(time.status().message());
    return false;
  }
  for (const ModuleTime& module : time->modules) {
    if (!module.name.empty()) build.modules.push_back(FiguresOf(module));
  }
  build.faults.notes = time->notes;
  return true;
}

void AddFile(const Source& bytes, const DumpOptions& options, Build& build) {
  if (IsBaseline(bytes.text()))
    return AddBaseline(bytes, options.choice, build);
  LoadOptions deferring = options.load();
  deferring.defers_profile = true;
  LoadedFile file = Load(bytes, deferring);
  build.is_collection = file.is_profile();
  if (file.is_profile()) {
    if (AddTimes(MeasureTime(file.file.source(), {options.choice}), build))
      return;
    file = Load(file.file.source(), options.load());
  }
  if (!file.ok())
    build.faults.diagnostics = {file.diagnostics.begin(),
                                file.diagnostics.end()};
  for (size_t i = 0; i < file.modules.size(); ++i)
    build.modules.push_back(
        FiguresOf(file.modules[i], file.companions[i].FindAssignment()));
}

void AddFolder(const std::string& path, const DumpOptions& options,
               Build& build) {
  build.is_collection = true;
  if (IsProfileFolder(path) &&
      AddTimes(MeasureTime(path, {options.choice}), build))
    return;
  const auto figures_of = [](const std::vector<StoredModule>&,
                             const LoadedFile* file, size_t i) {
    return file == nullptr ? ModuleFigures()
                           : FiguresOf(file->modules[i],
                                       file->companions[i].FindAssignment());
  };
  build.modules =
      RowsOfModules<ModuleFigures>({path}, options, build.faults, figures_of);
  std::erase(build.modules, ModuleFigures());
}

}  // namespace
}  // namespace internal

Build ReadBuild(const std::string& path, const DumpOptions& options) {
  Build build;
  if (IsFolder(path)) {
    internal::AddFolder(path, options, build);
  } else if (const absl::StatusOr<Source> bytes = internal::ReadBytes(path);
             bytes.ok()) {
    internal::AddFile(*bytes, options, build);
  } else {
    build.faults.errors.push_back(bytes.status());
  }
  if (build.modules.empty() && build.faults.ok())
    build.faults.errors.push_back(internal::NoModuleFits(path));
  return build;
}

bool IsAtLaterStage(const Build& build, const Build& other) {
  return build.is_collection &&
         std::ranges::any_of(build.modules, &ModuleFigures::is_scheduled) &&
         std::ranges::none_of(other.modules, &ModuleFigures::is_scheduled);
}

void BringToOneStage(const Build& other, const std::string& path,
                     const DumpOptions& options, Build& build) {
  if (!options.choice.stage.empty() || !IsAtLaterStage(build, other)) return;
  DumpOptions earlier = options;
  earlier.choice.stage = "before";
  if (Build again = ReadBuild(path, earlier); again.faults.ok())
    build = std::move(again);
}

std::vector<Comparison> CompareBuilds(Build before, Build after) {
  if (before.is_collection || after.is_collection ||
      before.modules.size() != after.modules.size())
    return PairFigures(std::move(before.modules), std::move(after.modules));
  std::vector<Comparison> comparisons;
  for (size_t i = 0; i < before.modules.size(); ++i)
    comparisons.push_back(
        {std::move(before.modules[i]), std::move(after.modules[i])});
  return comparisons;
}

}  // namespace hlo
