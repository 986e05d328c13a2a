#include "hlo/cli/output.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/cli/console.h"
#include "hlo/ide/formatting.h"
#include "hlo/io/write_file.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::cli {
namespace {

absl::Status WithAdvice(const absl::Status& status,
                        const WriteOptions& options) {
  if (!absl::IsAlreadyExists(status)) return status;
  return absl::AlreadyExistsError(internal::Cat(
      status.message(), options.may_replace == MayReplace::kOwnOutput
                            ? "; move it away, or write elsewhere with --output"
                            : "; remove it first, or name another file"));
}

}  // namespace

void WriteModules(absl::Span<const Module> modules, const PrintOptions& options,
                  Console& console) {
  internal::PrintModules(modules, options,
                         [&](std::string_view piece) { console.Write(piece); });
}

std::string OutputStem(const std::string& input, const Module& module,
                       const Arguments& arguments) {
  const bool is_one_of_several =
      arguments.Has(kModuleFlag) && input == arguments.operands()[0];
  std::error_code ignored;
  if (is_one_of_several || !std::filesystem::is_regular_file(input, ignored))
    return absl::StrReplaceAll(internal::ToAbsl(module.name()), {{"/", "_"}});
  std::filesystem::path name = std::filesystem::path(input).filename();
  for (const char* ending : {".gz", ".zst", ".txt", ".pb", ".xplane", ".hlo"}) {
    if (name.extension() == ending) name.replace_extension();
  }
  return name;
}

absl::Status Destination::Check(const std::string& input) const {
  if (path == "-") return absl::OkStatus();
  std::error_code absent;
  if (std::filesystem::equivalent(path, input == "-" ? "/dev/stdin" : input,
                                  absent)) {
    return absl::InvalidArgumentError(
        internal::Cat(path, " is the input; name another file to write"));
  }
  return WithAdvice(CheckMayReplace(path, options), options);
}

bool Destination::IsSameFileAs(const Destination& other) const {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto place = [&](const std::string& name) {
    return fs::weakly_canonical(
        fs::absolute(name == "-" ? "/dev/stdout" : name, ignored), ignored);
  };
  const fs::path own = place(path);
  if (path == other.path && path == "-") return true;
  // A terminal or /dev/null keeps nothing.
  return !fs::is_character_file(own, ignored) &&
         (own == place(other.path) ||
          fs::equivalent(own, place(other.path), ignored));
}

absl::Status Destination::Write(std::string_view contents,
                                Console& console) const {
  if (path != "-")
    return WithAdvice(WriteFile(path, contents, options), options);
  console.Write(contents);
  return absl::OkStatus();
}

}  // namespace hlo::cli
