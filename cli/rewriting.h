// What the commands that keep a file's text share.

#ifndef HLO_CLI_REWRITING_H_
#define HLO_CLI_REWRITING_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"

namespace hlo::cli {

inline constexpr Flag kInPlaceFlag = {
    "in-place", "", "rewrite the file; a run that fails leaves it whole", 'i'};

inline constexpr Flag kAllowLossFlag = {
    "allow-loss", "", "let -i rewrite a file even if something is lost"};

// A file read again with its source maps, which few runs need.
class MappedFile {
 public:
  // `chosen` are those of the file's modules that the command is to work on.
  // They must have been read from text.
  MappedFile(absl::Span<const Module> chosen, const Arguments& arguments);

  struct Part {
    Module& module;
    const SourceMap& map;
  };
  const std::vector<Part>& chosen() const { return chosen_; }
  // All of its modules, chosen or not.
  const ParseResult& whole() const { return parsed_; }

  // The file, with what `print` gives in place of each chosen module.
  absl::StatusOr<std::string> Text(
      absl::FunctionRef<absl::StatusOr<std::string>(const Part&)> print) const;

 private:
  ParseResult parsed_;
  std::vector<Part> chosen_;
};

inline bool HasText(const Module& module) {
  return !module.source().text().empty();
}

// Success if there is no `loss`, or if the arguments allow it.
ExitCode RefuseLoss(const std::optional<std::string>& loss,
                    const Module& module, const Arguments& arguments,
                    Console& console);

// Calls `use` with the modules of each file that the operands name or hold, and
// replaces the file with what that leaves in `text`, unless it fails. Only
// plain text is rewritten, and a file that would not change is not touched.
ExitCode RewriteEachFile(
    const Arguments& arguments, Console& console,
    absl::FunctionRef<ExitCode(absl::Span<Module>, Console&, std::string& text)>
        use);

}  // namespace hlo::cli

#endif  // HLO_CLI_REWRITING_H_
