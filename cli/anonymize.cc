#include "hlo/passes/anonymize.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {
namespace {

using internal::Cat;

constexpr Flag kNameMapFlag = {"map", "FILE",
                               "write the old names beside the new ones"};
constexpr Flag kNoConfigsFlag = {"remove-backend-configs", "",
                                 "remove backend configs too"};
constexpr Flag kNoFrontendFlag = {"remove-frontend-attributes", "",
                                  "remove frontend attributes too"};
constexpr Flag kNoTargetsFlag = {"remove-custom-call-targets", "",
                                 "rename the targets of custom calls too"};
constexpr Flag kNoConstantsFlag = {"remove-constants", "",
                                   "remove the data of constants too"};
constexpr Flag kRemoveAllFlag = {"remove-all", "", "all four of those"};
constexpr Flag kLeftoverRowsFlag = {
    "top", "N",
    "list N of each kind that is left (default 5; 0 for all, whole)"};
constexpr const Flag* kAnonymizeFlags[] = {
    &kNameMapFlag,      &kNoConfigsFlag,   &kNoFrontendFlag,
    &kNoTargetsFlag,    &kNoConstantsFlag, &kRemoveAllFlag,
    &kLeftoverRowsFlag, &kStrictFlag,      &kPartialFlag};

// In the order of Leftover::Kind.
constexpr struct {
  std::string_view title;
  const Flag* removal;
} kLeftoverKinds[] = {
    {"backend configs", &kNoConfigsFlag},
    {"frontend attributes", &kNoFrontendFlag},
    {"custom-call targets", &kNoTargetsFlag},
    {"constants", &kNoConstantsFlag},
    {"names of threads, and text of other dialects", nullptr},
};

bool Removes(const Arguments& arguments, const Flag& flag) {
  return arguments.Has(flag) || arguments.Has(kRemoveAllFlag);
}

std::string LeftoverLine(const Leftover& leftover, bool is_whole) {
  constexpr size_t kWidth = 100;
  std::string_view text = leftover.text;
  const bool is_clipped = !is_whole && text.size() > kWidth;
  if (is_clipped) text = text.substr(0, kWidth);
  return Cat(absl::Dec(leftover.uses, absl::kSpacePad8), "  ",
             internal::EscapeForTerminal(text), is_clipped ? "...\n" : "\n");
}

void ReportLeftovers(absl::Span<const Leftover> all, const Arguments& arguments,
                     Console& console) {
  const auto top =
      static_cast<size_t>(arguments.Count(kLeftoverRowsFlag).value_or(5));
  while (!all.empty()) {
    const auto count = static_cast<size_t>(
        std::ranges::count(all, all[0].kind, &Leftover::kind));
    const auto& [title, removal] =
        kLeftoverKinds[static_cast<size_t>(all[0].kind)];
    const bool could_go = removal != nullptr && !Removes(arguments, *removal);
    console.Note(Cat("these ", title, " are left",
                     could_go ? Cat("; see --", removal->name) : ""));
    const size_t shown = top == 0 ? count : std::min(top, count);
    std::string lines;
    for (const Leftover& one : all.first(shown))
      lines += LeftoverLine(one, top == 0);
    if (shown < count)
      lines +=
          Cat("          and ", count - shown, " more; --top=0 lists all\n");
    console.WriteError(lines);
    all.remove_prefix(count);
  }
}

// Tabs part the fields, so one inside a name is escaped.
std::string MapLines(const std::vector<NameChange>& names) {
  std::string lines;
  for (const NameChange& name : names) {
    internal::Append(&lines, KindName(name.kind), "\t",
                     absl::Utf8SafeCEscape(name.before), "\t", name.after, "\t",
                     name.computation, "\n");
  }
  return lines;
}

ExitCode AnonymizeFile(const std::string& file, const ParseResult& read,
                       const Arguments& arguments, Console& console) {
  const AnonymizeOptions options = {
      .remove_backend_configs = Removes(arguments, kNoConfigsFlag),
      .remove_frontend_attributes = Removes(arguments, kNoFrontendFlag),
      .remove_custom_call_targets = Removes(arguments, kNoTargetsFlag),
      .remove_constants = Removes(arguments, kNoConstantsFlag)};
  std::vector<Module> modules;
  std::vector<std::vector<Leftover>> leftovers;
  std::string map = "kind\told\tnew\told_computation\n";
  for (const Module& module : read.modules) {
    absl::StatusOr<Anonymization> result = Anonymize(module, options);
    if (!result.ok()) return console.Fail(ExitCode::kFailure, result.status());
    if (arguments.Has(kNameMapFlag)) map += MapLines(result->names);
    modules.push_back(std::move(result->module));
    leftovers.push_back(std::move(result->leftovers));
  }
  if (const auto path = arguments.Text(kNameMapFlag)) {
    const absl::Status status = SaveOutput(std::string(*path), map, file);
    if (!status.ok()) return console.Fail(ExitCode::kTrouble, status);
  }
  WriteModules(modules, {}, console);
  for (const auto& left : leftovers) ReportLeftovers(left, arguments, console);
  return ExitCode::kSuccess;
}

ExitCode RunAnonymize(const Arguments& arguments, Console& console) {
  return WithChosenFile(arguments.operands()[0], arguments, console,
                        [&](const std::string& file, const ParseResult& read) {
                          return AnonymizeFile(file, read, arguments, console);
                        });
}

}  // namespace

constinit const Command kAnonymizeCommand = {
    .name = "anonymize",
    .operands = "FILE",
    .summary = "replace names and drop metadata, to share a module",
    .description =
        "Prints the module with new names for itself, its computations,\n"
        "instructions and mesh axes, and with no metadata, stack frames or "
        "comments.\n"
        "What changes compilation stays. Standard error lists the text and "
        "data in that.",
    .flags = kAnonymizeFlags,
    .run = RunAnonymize,
};

}  // namespace hlo::cli
