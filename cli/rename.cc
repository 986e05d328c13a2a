#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/internal/suggestion.h"
#include "hlo/base/strings.h"
#include "hlo/cli/command.h"
#include "hlo/cli/commands.h"
#include "hlo/cli/input.h"
#include "hlo/cli/output.h"
#include "hlo/cli/rewriting.h"
#include "hlo/editor/editor.h"
#include "hlo/ide/check_lines.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/printer/as_written/as_written.h"

namespace hlo::cli {
namespace {

using internal::Cat;
using internal::Quoted;

constexpr Flag kOldNameFlag = {"from", "OLD", "the name that it has"};
constexpr Flag kNewNameFlag = {"to", "NEW", "the name that it is to have"};
constexpr Flag kScopeFlag = {
    "computation", "NAME",
    "look only at this computation and its instructions"};
constexpr Flag kNamedKindFlag = {"kind", "instruction|computation",
                                 "which, if one of each has the name"};
constexpr const Flag* kRenameFlags[] = {&kOldNameFlag, &kNewNameFlag,
                                        &kScopeFlag,   &kNamedKindFlag,
                                        &kInPlaceFlag, &kStrictFlag};

std::string_view NameGivenBy(const Flag& flag, const Arguments& arguments) {
  const std::string_view name = arguments.Text(flag).value_or("");
  return name.substr(name.starts_with('%') ? 1 : 0);
}

// What `--from` may mean.
class Candidates {
 public:
  explicit Candidates(const Arguments& arguments)
      : name_(NameGivenBy(kOldNameFlag, arguments)),
        scope_(NameGivenBy(kScopeFlag, arguments)),
        kind_(arguments.Text(kNamedKindFlag).value_or("")),
        suggestion_(name_) {}

  // `map` is null for a module that has no text.
  void AddFrom(Module& module, const SourceMap* map) {
    for (const Computation computation : module.computations()) {
      if (!scope_.empty() && computation.name() != scope_) continue;
      const size_t before = found_.size();
      for (const Instruction instruction : computation.instructions()) {
        if (kind_ != "computation" && Fits(instruction, map))
          found_.push_back({&module, computation, instruction});
      }
      const bool is_settled = !scope_.empty() && found_.size() > before;
      if (kind_ != "instruction" && !is_settled && Fits(computation, map))
        found_.push_back({&module, computation});
    }
  }

  // An error unless there is just one.
  absl::StatusOr<internal::NamedPart> Only() const {
    if (found_.empty()) {
      return absl::NotFoundError(
          Cat("nothing", scope_.empty() ? "" : Cat(" in ", Quoted(scope_)),
              " is named ", Quoted(name_), suggestion_.ToClause()));
    }
    if (found_.size() > 1) return Ambiguity();
    const auto& [module, computation, instruction] = found_[0];
    return instruction ? internal::NamedPart(*instruction) : computation;
  }

  absl::Status RenameTo(std::string_view name) const {
    const absl::StatusOr<internal::NamedPart> only = Only();
    if (!only.ok()) return only.status();
    return std::visit(
        [&](auto part) { return Editor(*found_[0].module).Rename(part, name); },
        *only);
  }

 private:
  struct Candidate {
    Module* module;
    Computation computation;
    std::optional<Instruction> instruction;
  };

  // Shorthand such as `op-start` makes names that stand nowhere in the text.
  template <typename Part>
  bool Fits(Part part, const SourceMap* map) {
    if (part.name() != name_) {
      suggestion_.Consider(part.name());
      return false;
    }
    return map == nullptr || !map->UsesOf(part).empty() ||
           internal::HasWrittenName(part, *map);
  }

  absl::Status Ambiguity() const {
    constexpr size_t kMostListed = 5;
    std::string message = Cat(Quoted(name_), " is ambiguous: ");
    for (const Candidate& each :
         absl::MakeConstSpan(found_).subspan(0, kMostListed)) {
      internal::Append(
          &message, &each == found_.data() ? "" : ", ",
          each.instruction ? "an instruction in " : "the computation ",
          Quoted(each.computation.name()));
    }
    if (found_.size() > kMostListed)
      internal::Append(&message, " and ", found_.size() - kMostListed, " more");
    return absl::InvalidArgumentError(Cat(
        message, "; choose with ",
        found_[0].module != found_.back().module ? "--module"
                                                 : "--computation or --kind"));
  }

  const std::string_view name_;
  const std::string_view scope_;
  const std::string_view kind_;
  internal::Suggestion suggestion_;
  std::vector<Candidate> found_;
};

// Minimal printing has moved the directives, but kept every comment and string.
// So each is found by how often its text has stood before.
std::string WithCheckLines(std::string_view printed,
                           absl::Span<const internal::Fix> lines,
                           std::string_view original) {
  std::string text;
  size_t done = 0;
  for (const auto& [range, replacement] : lines) {
    const std::string_view line =
        original.substr(range.begin, range.end - range.begin);
    size_t at = printed.find(line);
    for (size_t twin = original.find(line, done);
         twin < range.begin && at != printed.npos;
         twin = original.find(line, twin + 1)) {
      at = printed.find(line, at + 1);
    }
    if (at == printed.npos) continue;
    internal::Append(&text, printed.substr(0, at), replacement);
    printed.remove_prefix(at + line.size());
    done = range.end;
  }
  return text += printed;
}

absl::StatusOr<std::string> RenamedText(absl::Span<Module> modules,
                                        const Arguments& arguments,
                                        Console& console) {
  const std::string_view name = NameGivenBy(kNewNameFlag, arguments);
  Candidates candidates(arguments);
  if (!HasText(modules[0])) {
    for (Module& module : modules) candidates.AddFrom(module, nullptr);
    if (absl::Status status = candidates.RenameTo(name); !status.ok())
      return status;
    return PrintModules(modules, {.keep_order = true});
  }
  const MappedFile file(modules, arguments);
  for (const auto& [module, map] : file.chosen())
    candidates.AddFrom(module, &map);
  const absl::StatusOr<internal::NamedPart> only = candidates.Only();
  if (!only.ok()) return only.status();
  const internal::CheckLines check_lines =
      internal::CheckLinesAfterRenaming(file.whole().source_maps, *only, name);
  if (absl::Status status = candidates.RenameTo(name); !status.ok())
    return status;
  absl::StatusOr<std::string> text =
      file.Text([](const MappedFile::Part& part) {
        return PrintMinimal(part.module, part.map);
      });
  if (!text.ok()) return text;
  const Source& source = modules[0].source();
  for (const SourceRange range : check_lines.doubts) {
    console.Note(Cat(source.name(), ":", source.LineNumberAt(range.begin),
                     ": check that this directive still holds"));
  }
  return WithCheckLines(*text, check_lines.edits, source.text());
}

ExitCode RunRename(const Arguments& arguments, Console& console) {
  if (!arguments.Has(kOldNameFlag) || !arguments.Has(kNewNameFlag)) {
    return console.Fail(ExitCode::kTrouble, "rename needs --from and --to");
  }
  const auto rename = [&](absl::Span<Module> modules, Console& out,
                          std::string& text) {
    absl::StatusOr<std::string> renamed = RenamedText(modules, arguments, out);
    if (!renamed.ok()) return out.Fail(ExitCode::kFailure, renamed.status());
    text = *std::move(renamed);
    return ExitCode::kSuccess;
  };
  if (arguments.Has(kInPlaceFlag))
    return RewriteEachFile(arguments, console, rename);
  return WithModules(arguments.operands()[0], arguments, console,
                     [&](absl::Span<Module> modules) {
                       std::string text;
                       const ExitCode code = rename(modules, console, text);
                       console.Write(text);
                       return code;
                     });
}

}  // namespace

constinit const Command kRenameCommand = {
    .name = "rename",
    .operands = "FILE",
    .summary = "rename an instruction or computation, and change nothing else",
    .description =
        "Prints FILE with one name changed wherever it is defined or used, and "
        "in\n"
        "FileCheck's directives. Every other byte stays, other comments "
        "included.\n"
        "A name that is taken, or that several have, is refused.",
    .flags = kRenameFlags,
    .run = RunRename,
};

}  // namespace hlo::cli
