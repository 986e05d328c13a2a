// The names that XLA gives to the files of a dump:
//
//   [TIME.]module_ID.NAME.before_optimizations.txt
//   [TIME.]module_ID.NAME.STEP.PIPELINE.after_PASS[.before_PASS].txt
//   [TIME.]module_ID.NAME.[BACKEND_]after_optimizations.hlo.pb
//
// NAME may have dots, as in `jit_f.12`, and so may BACKEND, as in `sm_8.0_gpu`.

#include "hlo/io/choice.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/io/files.h"

namespace hlo {
namespace internal {
namespace {

using NameParts = absl::Span<const std::string>;

std::optional<int64_t> NumberIn(std::string_view text) {
  int64_t number = 0;
  return std::ranges::all_of(text, absl::ascii_isdigit) &&
                 absl::SimpleAtoi(ToAbsl(text), &number)
             ? std::optional(number)
             : std::nullopt;
}

// Takes the stage from the end of `parts`, and leaves at least one for the
// name.
Stage TakeStage(NameParts& parts) {
  for (size_t i = 1; i + 2 < parts.size(); ++i) {
    const std::optional<int64_t> step = NumberIn(parts[i]);
    if (!step || parts[i].size() < 4 || !parts[i + 2].starts_with("after_"))
      continue;
    const std::pair<std::string, std::string> passes =
        absl::StrSplit(absl::StrJoin(parts.subspan(i + 2), "."),
                       absl::MaxSplits(".before_", 1));
    const Stage stage = {
        .kind = Stage::Kind::kPass,
        .step = *step,
        .pipeline = parts[i + 1],
        .pass = passes.first.substr(passes.first.find('_') + 1),
        .next_pass = passes.second};
    parts = parts.first(i);
    return stage;
  }
  if (parts.size() == 1) return {};
  const std::string& last = parts.back();
  parts.remove_suffix(1);
  if (last == "before_optimizations") return {.kind = Stage::Kind::kBefore};
  if (absl::ascii_isdigit(last[0]) && parts.size() > 1 &&
      parts.back().starts_with("sm_")) {
    parts.remove_suffix(1);
  }
  if (last.ends_with("after_optimizations"))
    return {.kind = Stage::Kind::kAfter};
  return {.kind = Stage::Kind::kOther, .pass = last};
}

}  // namespace

bool Fits(const StoredModule& module, const ModuleChoice& choice) {
  return (!choice.id || choice.id == module.id) &&
         (!choice.name || choice.name(module.name)) &&
         (choice.stage.empty() || module.stage.IsNamed(choice.stage));
}

absl::Status NoModuleFits(std::string_view path) {
  return absl::NotFoundError(
      Cat("no module in ", path, " fits that choice; `hlo ls` lists them"));
}

std::optional<DumpName> ReadDumpName(const FileList::File& file) {
  constexpr std::string_view kMark = "module_";
  const size_t start = file.path.find(kMark, file.path.rfind('/') + 1);
  if (start == std::string::npos) return std::nullopt;
  const std::string_view name = WithoutExtensions(
      std::string_view(file.path).substr(start + kMark.size()));
  const std::vector<std::string> all = absl::StrSplit(ToAbsl(name), '.');
  const std::optional<int64_t> id = NumberIn(all[0]);
  if (!id || all.size() == 1) return std::nullopt;
  NameParts parts = NameParts(all).subspan(1);
  const Stage stage = TakeStage(parts);
  return DumpName{file.path.substr(0, start),
                  {.file = file.path,
                   .id = id,
                   .name = absl::StrJoin(parts, "."),
                   .stage = stage,
                   .bytes = static_cast<int64_t>(file.size)}};
}

}  // namespace internal

std::string Stage::ToString() const {
  if (kind == Kind::kBefore) return "before";
  if (kind == Kind::kAfter) return "after";
  if (kind != Kind::kPass) return pass;
  return absl::StrCat(absl::Dec(step, absl::kZeroPad4), " ", pass);
}

bool Stage::IsNamed(std::string_view name) const {
  if (kind == Kind::kUnknown) return false;
  if (kind == Kind::kOther) return name == pass;
  if (kind != Kind::kPass)
    return name == ToString() || name == ToString() + "_optimizations";
  return name == pass || name == "after_" + pass ||
         name == "before_" + next_pass || internal::NumberIn(name) == step;
}

}  // namespace hlo
