// Reads the names that XLA gives to the files of a dump:
//
//   [TIME.]module_ID.NAME.before_optimizations.txt
//   [TIME.]module_ID.NAME.STEP.PIPELINE.after_PASS.before_PASS.txt
//   [TIME.]module_ID.NAME.STEP.PASS.MOMENT.txt
//   [TIME.]module_ID.NAME.[BACKEND_]after_optimizations.hlo.pb
//
// NAME may have dots, as in `jit_f.12`, and so may BACKEND, as in `sm_8.0_gpu`.
// A NAME that is too long is left out, and a TPU's build follows it, as
// `cl_123`.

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

bool IsStep(std::string_view part) {
  return part.size() >= 4 && NumberIn(part);
}

bool IsBuild(std::string_view part) {
  return part.starts_with("cl_") && NumberIn(part.substr(3));
}

// Returns how many of `parts` are the module's name, with no header to go by.
size_t GuessNameSize(NameParts parts) {
  for (size_t i = 0; i < parts.size(); ++i) {
    const size_t left = parts.size() - i - 1;
    const bool is_backend = i > 0 && left == 1 && parts[i].starts_with("sm_");
    if (IsBuild(parts[i]) || is_backend ||
        (IsStep(parts[i]) && left >= 2 && !IsStep(parts[i + 1]) &&
         !IsBuild(parts[i + 1]) && !parts[i + 1].starts_with("sm_")))
      return i;
  }
  return parts.size() == 1 && !parts[0].ends_with("_optimizations")
             ? 1
             : parts.size() - 1;
}

size_t NameSize(NameParts parts, std::string_view header) {
  const size_t size = std::ranges::count(header, '.') + 1;
  const bool has_it =
      size <= parts.size() && absl::StrJoin(parts.first(size), ".") == header;
  const size_t guess = GuessNameSize(parts);
  // The file's name may number what the header does not.
  const bool is_numbered = guess == size + 1 && NumberIn(parts[size]);
  return has_it && !is_numbered ? size : guess;
}

Stage StageOfPass(NameParts parts) {
  Stage stage = {.kind = Stage::Kind::kPass,
                 .step = NumberIn(parts[0]).value_or(0)};
  const std::string rest = absl::StrJoin(parts.subspan(2), ".");
  const size_t before = rest.find(".before_");
  if (!rest.starts_with("after_") || before == std::string::npos) {
    stage.pass = parts[1];
    stage.moment = rest;
    return stage;
  }
  const auto after_prefix = [](std::string_view word) {
    return std::string(word.substr(word.find('_') + 1));
  };
  stage.pipeline = parts[1];
  stage.pass = after_prefix(rest.substr(0, before));
  stage.next_pass = after_prefix(rest.substr(before));
  return stage;
}

Stage StageOf(NameParts parts) {
  if (parts.empty()) return {};
  if (parts.size() > 1 && IsStep(parts[0])) return StageOfPass(parts);
  if (parts.back() == "before_optimizations")
    return {.kind = Stage::Kind::kBefore};
  if (parts.back().ends_with("after_optimizations"))
    return {.kind = Stage::Kind::kAfter};
  const bool has_backend = parts.size() > 1 && parts[0].starts_with("sm_");
  return {.kind = Stage::Kind::kOther,
          .pass = absl::StrJoin(parts.subspan(has_backend ? 1 : 0), ".")};
}

}  // namespace

bool Fits(const StoredModule& module, const ModuleChoice& choice) {
  return (!choice.id || choice.id == module.id) &&
         (!choice.name || choice.name(module.name)) &&
         (choice.stage.empty() || module.stage.IsNamed(choice.stage));
}

absl::Status NoModuleFits(std::string_view path) {
  const bool has_stablehlo = std::ranges::any_of(
      ListFiles(std::string(path)).files, IsDumpedStablehlo);
  return absl::NotFoundError(
      Cat("no module in ", path, " fits that choice; `hlo ls` lists them",
          has_stablehlo ? ", and only --stage=stablehlo chooses a module.mlir"
                        : ""));
}

std::optional<DumpName> ReadDumpName(const FileList::File& file) {
  constexpr std::string_view kMark = "module_";
  // XLA saves the StableHLO that it was given in a folder with the module's
  // name.
  const bool is_stablehlo = file.path.ends_with("/module.mlir");
  const std::string_view path = std::string_view(file.path).substr(
      0, is_stablehlo ? file.path.rfind('/') : std::string::npos);
  const size_t start = path.find(kMark, path.rfind('/') + 1);
  if (start == std::string::npos) return std::nullopt;
  const std::string_view name =
      WithoutExtensions(path.substr(start + kMark.size()));
  const std::vector<std::string> all = absl::StrSplit(ToAbsl(name), '.');
  const std::optional<int64_t> id = NumberIn(all[0]);
  if (!id || all.size() == 1) return std::nullopt;
  NameParts parts = NameParts(all).subspan(1);
  const size_t size =
      is_stablehlo ? parts.size() : NameSize(parts, file.module_name);
  const std::string written = absl::StrJoin(parts.first(size), ".");
  parts.remove_prefix(size);
  if (!parts.empty() && IsBuild(parts[0])) parts.remove_prefix(1);
  const std::string run = file.path.substr(0, start);
  return DumpName{
      Cat(run, kMark,
          absl::StrJoin(NameParts(all).first(all.size() - parts.size()), ".")),
      run,
      {.file = file.path,
       .id = id,
       .name = file.module_name.empty() ? written : file.module_name,
       .stage = is_stablehlo ? Stage{Stage::Kind::kStablehlo} : StageOf(parts),
       .bytes = static_cast<int64_t>(file.size)}};
}

bool IsDumpedStablehlo(const FileList::File& file) {
  const std::optional<DumpName> name = ReadDumpName(file);
  return name && name->module.stage.kind == Stage::Kind::kStablehlo;
}

}  // namespace internal

std::string Stage::ToString() const {
  if (kind == Kind::kStablehlo) return "stablehlo";
  if (kind == Kind::kBefore) return "before";
  if (kind == Kind::kAfter) return "after";
  if (kind != Kind::kPass) return pass;
  return absl::StrCat(absl::Dec(step, absl::kZeroPad4), " ", pass,
                      moment.empty() ? "" : " ", moment);
}

bool Stage::IsNamed(std::string_view name) const {
  if (kind == Kind::kUnknown) return false;
  if (kind == Kind::kOther) return name == pass;
  if (kind != Kind::kPass)
    return name == ToString() || name == ToString() + "_optimizations";
  return name == pass || name == "after_" + pass ||
         name == "before_" + next_pass ||
         (!moment.empty() &&
          (name == moment || "after_" + std::string(name) == moment)) ||
         internal::NumberIn(name) == step;
}

}  // namespace hlo
