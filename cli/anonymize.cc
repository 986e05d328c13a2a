#include "hlo/passes/anonymize.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/ide/formatting.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {
namespace {

using internal::Cat;

constexpr PathFlag kNameMapFlag = {"map", "FILE",
                                   "write the old names beside the new ones"};
constexpr PathFlag kSharedFlag = {
    "output", "FILE", "write the module there, not to standard output"};
constexpr Flag kKeepFlag = {
    .name = "keep",
    .value = "KIND,...",
    .help = "keep the user's kernels, constants and so on",
    .usual_values = [] {
      std::vector<std::string_view> names;
      for (const ContentKind kind : AllContentKinds())
        names.push_back(PluralKindName(kind));
      return names;
    }};
constexpr Flag kNoConfigsFlag = {"remove-backend-configs", "",
                                 "remove XLA's backend configs too"};
constexpr Flag kNoFrontendFlag = {"remove-frontend-attributes", "",
                                  "remove XLA's frontend attributes too"};
constexpr Flag kNoTargetsFlag = {"remove-custom-call-targets", "",
                                 "rename XLA's custom-call targets too"};
constexpr Flag kNoConstantsFlag = {"remove-constants", "",
                                   "remove the data of small constants too"};
constexpr Flag kRemoveAllFlag = {"remove-all", "",
                                 "the same as all four --remove- flags"};
constexpr CountFlag kLeftoverRowsFlag = {
    "top", "N",
    "list N of each kind that is left (default 5; 0 for all, whole)"};
constexpr const Flag* kAnonymizeFlags[] = {
    &kSharedFlag,       &kKeepFlag,      &kNameMapFlag,     &kNoConfigsFlag,
    &kNoFrontendFlag,   &kNoTargetsFlag, &kNoConstantsFlag, &kRemoveAllFlag,
    &kLeftoverRowsFlag, &kStrictFlag,    &kPartialFlag};

// In the order of ContentKind.
constexpr struct {
  std::string_view title;
  // What was done to it, before a list of places.
  std::string_view change;
  const Flag* removal;
} kContentKinds[] = {
    {"backend configs",
     "removed unknown or free text from the backend config of",
     &kNoConfigsFlag},
    {"frontend attributes", "removed or renamed frontend attributes of",
     &kNoFrontendFlag},
    {"custom-call targets", "renamed the custom-call target of",
     &kNoTargetsFlag},
    {"constants", "removed the values of", &kNoConstantsFlag},
    {"kernels, with any paths and names in them,", "removed the kernel of",
     nullptr},
    {"names of threads, and text of other dialects",
     "removed or renamed unknown attributes, opcodes or threads in", nullptr},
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
  const auto top = arguments.Get(kLeftoverRowsFlag).value_or(5);
  while (!all.empty()) {
    const auto count = static_cast<size_t>(
        std::ranges::count(all, all[0].kind, &Leftover::kind));
    const auto& [title, change, removal] =
        kContentKinds[static_cast<size_t>(all[0].kind)];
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

void ReportRemoval(const Removal& removal, Console& console) {
  constexpr size_t kMostListed = 3;
  const auto listed = absl::MakeSpan(removal.places).subspan(0, kMostListed);
  const size_t more = removal.places.size() - listed.size();
  console.Note(Cat(kContentKinds[static_cast<size_t>(removal.kind)].change, " ",
                   absl::StrJoin(listed, ", "),
                   more > 0 ? Cat(" and ", more, " more") : "",
                   ", which may change how it compiles; see --keep=",
                   PluralKindName(removal.kind)));
}

absl::StatusOr<AnonymizeOptions> AnonymizeOptionsOf(
    const Arguments& arguments) {
  AnonymizeOptions options = {
      .remove_backend_configs = Removes(arguments, kNoConfigsFlag),
      .remove_frontend_attributes = Removes(arguments, kNoFrontendFlag),
      .remove_custom_call_targets = Removes(arguments, kNoTargetsFlag),
      .remove_constants = Removes(arguments, kNoConstantsFlag)};
  for (const std::string_view name : arguments.List(kKeepFlag)) {
    const absl::StatusOr<ContentKind> kind = ContentKindFromName(name);
    if (!kind.ok()) return kind.status();
    options.keep.insert(*kind);
  }
  return options;
}

// Both are checked before either is written. The map comes last, since an
// earlier one may be the only key to a module that was posted.
absl::Status WriteModuleAndMap(const std::string& input, std::string_view text,
                               std::string_view map_text,
                               const Arguments& arguments, Console& console) {
  const Destination output = {arguments.Get(kSharedFlag).value_or("-"),
                              {MayReplace::kAnyFile}};
  absl::Status status = output.Check(input);
  if (!arguments.Has(kNameMapFlag))
    return status.ok() ? output.Write(text, console) : status;
  const Destination map = {*arguments.Get(kNameMapFlag), {.is_private = true}};
  if (map.path == "-" && !arguments.Has(kSharedFlag)) {
    console.Note("this is the map alone; --output says where the module goes");
    return map.Write(map_text, console);
  }
  status.Update(map.Check(input));
  if (status.ok() && map.IsSameFileAs(output))
    status = absl::InvalidArgumentError("the map needs a file of its own");
  if (status.ok()) status = output.Write(text, console);
  return status.ok() && !console.write_failed() ? map.Write(map_text, console)
                                                : status;
}

ExitCode AnonymizeFile(const std::string& file, const ParseResult& read,
                       const AnonymizeOptions& options,
                       const Arguments& arguments, Console& console) {
  std::vector<Anonymization> results;
  std::vector<Module> modules;
  std::string map = "kind\told\tnew\told_computation\n";
  for (const Module& module : read.modules) {
    absl::StatusOr<Anonymization> result = Anonymize(module, options);
    if (!result.ok()) return console.Fail(ExitCode::kFailure, result.status());
    if (arguments.Has(kNameMapFlag)) map += MapLines(result->names);
    modules.push_back(std::move(result->module));
    results.push_back(*std::move(result));
  }
  const absl::Status status = WriteModuleAndMap(
      file, internal::PrintModules(modules, {}), map, arguments, console);
  if (!status.ok()) return console.Fail(ExitCode::kTrouble, status);
  for (const Anonymization& result : results) {
    ReportLeftovers(result.leftovers, arguments, console);
    for (const Removal& removal : result.removals) {
      if (!options.Removes(removal.kind)) ReportRemoval(removal, console);
    }
  }
  return ExitCode::kSuccess;
}

ExitCode RunAnonymize(const Arguments& arguments, Console& console) {
  const absl::StatusOr<AnonymizeOptions> options =
      AnonymizeOptionsOf(arguments);
  if (!options.ok()) return console.Fail(ExitCode::kTrouble, options.status());
  return WithModules(arguments, console, [&](const LoadedFile& file) {
    return AnonymizeFile(file.stored[0].file, file, *options, arguments,
                         console);
  });
}

}  // namespace

constinit const Command kAnonymizeCommand = {
    .name = "anonymize",
    .operands = "FILE",
    .summary = "take out what is private, to share a module",
    .description =
        "Prints the module with new names, and with only the graph, shapes,\n"
        "shardings, small constants and XLA's own targets, attributes and "
        "configs.\n"
        "Standard error says what is left, and what went that may change how "
        "it\n"
        "compiles. The kinds to keep are kernels, constants, backend-configs,\n"
        "frontend-attributes, custom-call-targets and other-text.",
    .flags = kAnonymizeFlags,
    .run = RunAnonymize,
};

}  // namespace hlo::cli
