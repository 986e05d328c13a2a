#include "hlo/cli/output.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <ios>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/console.h"
#include "hlo/io/replace_file.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/module.h"
#include "hlo/printer/as_written/internal/whole_file.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {

void PrintModules(absl::Span<const Module> modules, const PrintOptions& options,
                  absl::FunctionRef<void(std::string_view)> sink) {
  for (const Module& module : modules) {
    if (&module != modules.data()) sink(internal::kSeparatorLine);
    Print(module, options, sink);
  }
}

void WriteModules(absl::Span<const Module> modules, const PrintOptions& options,
                  Console& console) {
  PrintModules(modules, options,
               [&](std::string_view piece) { console.Write(piece); });
}

std::string OutputStem(const std::string& input, const Module& module,
                       const Arguments& arguments) {
  const bool is_one_of_several =
      arguments.Has(kModuleFlag) && input == arguments.operands()[0];
  std::error_code ignored;
  if (is_one_of_several || !std::filesystem::is_regular_file(input, ignored))
    return internal::SanitizeName(module.name());
  std::filesystem::path name = std::filesystem::path(input).filename();
  for (const char* ending : {".gz", ".zst", ".txt", ".pb", ".xplane", ".hlo"}) {
    if (name.extension() == ending) name.replace_extension();
  }
  return name;
}

absl::Status CheckNotInput(const std::string& path, const std::string& input) {
  std::error_code absent;
  if (!std::filesystem::equivalent(path, input == "-" ? "/dev/stdin" : input,
                                   absent)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      internal::Cat(path, " is the input; name another file to write"));
}

absl::Status SaveFile(const std::string& path, std::string_view contents) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(
          std::filesystem::symlink_status(path, absent)))
    return ReplaceFile(path, contents);
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (!file.fail()) return absl::OkStatus();
  return absl::FailedPreconditionError(internal::Cat(
      "cannot write ", path, ": ", std::generic_category().message(errno)));
}

absl::Status SaveOutput(const std::string& path, std::string_view contents,
                        const std::string& input) {
  const absl::Status status = CheckNotInput(path, input);
  return status.ok() ? SaveFile(path, contents) : status;
}

}  // namespace hlo::cli
