#include "hlo/analysis/diff/diff.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/analysis/diff/summary.h"
#include "hlo/analysis/facts/operations.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/ide/highlight.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/ir/module.h"

namespace hlo::cli {
namespace {

constexpr Flag kMetadataFlag = {"metadata", "",
                                "compare metadata and stack frames too"};
constexpr Flag kScheduleFlag = {"schedule", "",
                                "compare the order of scheduled modules too"};
constexpr Flag kNamesFlag = {"names", "",
                             "compare names too, as a compilation cache does"};
constexpr Flag kSummaryFlag = {"summary", "",
                               "count like changes together, with one example"};
constexpr Flag kJsonDiffFlag = {
    "json", "", "write the summary of each pair as a line of JSON"};
constexpr const Flag* kDiffFlags[] = {
    &kSummaryFlag,  &kJsonDiffFlag, &kJobsFlag,   &kMetadataFlag,
    &kScheduleFlag, &kNamesFlag,    &kStrictFlag, &kPartialFlag};

// `diff` is a ModuleDiff or a DiffSummary.
template <typename Differences>
void NoteWhatIsLeftOut(const Differences& diff, std::string_view place,
                       Console& console) {
  if (diff.uncompared_constants > 0) {
    console.Note(
        internal::Cat(place, "could not compare ",
                      internal::Counted(diff.uncompared_constants, "constant"),
                      " written as {...}; XLA writes values with "
                      "--xla_dump_large_constants"));
  }
  if (diff.ignored_moves > 0) {
    console.Note(internal::Cat(
        place, internal::Counted(diff.ignored_moves, "instruction"),
        " moved in the schedule; --schedule makes that count"));
  }
}

DiffOptions DiffOptionsOf(const Arguments& arguments) {
  return {.compare_metadata = arguments.Has(kMetadataFlag),
          .compare_schedule = arguments.Has(kScheduleFlag),
          .compare_names = arguments.Has(kNamesFlag)};
}

std::string Colored(const ModuleDiff& diff) {
  // The styles are in the order of DiffLine::Kind.
  constexpr std::string_view kStyles[] = {"", "\x1B[1m", "\x1B[32m", "\x1B[31m",
                                          "\x1B[33m"};
  std::string text;
  for (const auto& [kind, start, hlo, end] : diff.Lines()) {
    const std::string_view style = kStyles[static_cast<size_t>(kind)];
    internal::Append(&text, style, start, style.empty() ? "" : "\x1B[0m",
                     internal::HighlightForTerminal(hlo), end, "\n");
  }
  return text;
}

// Pairs the modules in order, and returns whether anything differs.
bool WriteDifferences(absl::Span<const Module> before,
                      absl::Span<const Module> after,
                      const Arguments& arguments, Console& console) {
  const DiffOptions options = DiffOptionsOf(arguments);
  const bool is_json = arguments.Has(kJsonDiffFlag);
  const size_t pairs = std::min(before.size(), after.size());
  bool differs = before.size() != after.size();
  if (differs) {
    const std::string counts =
        internal::Cat("modules: ", before.size(), " -> ", after.size());
    is_json ? console.Note(counts) : console.Write(counts + "\n");
  }
  for (size_t i = 0; i < pairs; ++i) {
    const ModuleDiff diff = Diff(before[i], after[i], options);
    differs |= !diff.empty();
    const std::string place =
        pairs > 1 ? internal::Cat("module ", i + 1, ": ") : "";
    if (is_json) {
      console.Write(Summarize(diff).ToJson() + "\n");
    } else if (!diff.empty()) {
      if (pairs > 1) console.Write(internal::Cat(place, after[i].name(), "\n"));
      arguments.Has(kSummaryFlag)
          ? console.Write(ReportOf(Summarize(diff)))
          : console.WriteRendered(console.colors_output() ? Colored(diff)
                                                          : diff.ToString());
    }
    NoteWhatIsLeftOut(diff, place, console);
    if (options.compare_schedule && !internal::IsScheduled(before[i]) &&
        !internal::IsScheduled(after[i])) {
      console.Note(
          internal::Cat(place, "neither module has a schedule to compare"));
    }
  }
  return differs;
}

// Beside a folder, the choice is for that alone.
ExitCode DiffFiles(const std::string& first, const std::string& second,
                   const Arguments& arguments, Console& console) {
  const auto options_beside = [&](const std::string& other) {
    LoadOptions options = LoadOptionsOf(arguments);
    if (IsFolder(other)) options.choice = {};
    return options;
  };
  bool differs = false;
  const auto compare_with_second = [&](const LoadedFile& before) {
    return WithModules(second, options_beside(first), console,
                       [&](const LoadedFile& after) {
                         differs = WriteDifferences(
                             before.modules, after.modules, arguments, console);
                         return ExitCode::kSuccess;
                       });
  };
  if (WithModules(first, options_beside(second), console,
                  compare_with_second) != ExitCode::kSuccess)
    return ExitCode::kTrouble;
  return differs ? ExitCode::kFailure : ExitCode::kSuccess;
}

ExitCode DiffFolders(const std::string& first, const std::string& second,
                     const Arguments& arguments, Console& console) {
  const DumpDiff diff =
      DiffDumps(first, second, DumpOptionsOf(arguments, console),
                DiffOptionsOf(arguments));
  const bool ok = ReportFaults(diff.faults, console) == ExitCode::kSuccess;
  if (arguments.Has(kJsonDiffFlag)) {
    WriteJsonLines(diff.pairs, console);
  } else if (ok && arguments.Has(kModuleFlag) && diff.pairs.size() == 1 &&
             diff.pairs[0].before && diff.pairs[0].after &&
             diff.pairs[0].unmatched_stages.empty()) {
    return DiffFiles(diff.pairs[0].before->file, diff.pairs[0].after->file,
                     arguments, console);
  } else {
    console.Write(ReportOf(diff, arguments.Has(kSummaryFlag)));
  }
  DiffSummary left_out;
  for (const DumpDiff::Pair& pair : diff.pairs) {
    left_out.uncompared_constants += pair.summary.uncompared_constants;
    left_out.ignored_moves += pair.summary.ignored_moves;
  }
  NoteWhatIsLeftOut(left_out, "", console);
  if (!ok) return ExitCode::kTrouble;
  return diff.differs() ? ExitCode::kFailure : ExitCode::kSuccess;
}

ExitCode RunDiff(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& paths = arguments.operands();
  return (std::ranges::all_of(paths, internal::IsCollection)
              ? DiffFolders
              : DiffFiles)(paths[0], paths[1], arguments, console);
}

}  // namespace

constinit const Command kDiffCommand = {
    .name = "diff",
    .operands = "BEFORE AFTER",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "compare two modules by their graphs",
    .description =
        "Reports added, removed and changed instructions. Names, numbering "
        "and\n"
        "order make no difference. A note says what could not be compared. "
        "Exits 0\n"
        "if the modules are the same, 1 if they differ and 2 on any error.\n"
        "The modules of two folders or profiles are paired by name.",
    .flags = kDiffFlags,
    .run = RunDiff,
};

}  // namespace hlo::cli
