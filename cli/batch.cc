#include "hlo/cli/batch.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/cli/input.h"
#include "hlo/io/dump/choosing.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/io/parallel.h"

namespace hlo::cli {
namespace {

ExitCode RunOnThreads(const std::vector<FileList::File>& files,
                      const DumpOptions& options, Console& console,
                      FileTask task) {
  std::vector<uintmax_t> sizes;
  sizes.reserve(files.size());
  for (const FileList::File& file : files) sizes.push_back(file.size);
  const Console empty = console.Deferred();
  std::vector<std::optional<Console>> outputs(files.size());
  std::vector<ExitCode> codes(files.size(), ExitCode::kSuccess);
  std::vector<bool> is_finished(files.size());
  size_t finished = 0;
  size_t shown = 0;
  internal::WorkOnFiles(
      sizes, options.jobs,
      [&](size_t i) {
        codes[i] = task(files[i].path, outputs[i].emplace(empty));
      },
      [&](size_t i) {
        is_finished[i] = true;
        for (; shown < files.size() && is_finished[shown]; ++shown) {
          console.Release(*std::exchange(outputs[shown], std::nullopt));
        }
        options.progress(++finished, files.size());
        return !console.write_failed();
      });
  return std::ranges::max(codes);
}

}  // namespace

ExitCode ForEachPath(const Arguments& arguments, Console& console,
                     FileTask task, Forms forms) {
  const DumpOptions options = DumpOptionsOf(arguments, console);
  DumpFaults faults;
  const std::vector<FileList::File> files = internal::ChooseFiles(
      arguments.operands(), options.load(), forms == Forms::kTextOnly, faults);
  const ExitCode code = ReportFaults(faults, console);
  if (files.empty()) return code;
  return std::max(code, files.size() == 1
                            ? task(files[0].path, console)
                            : RunOnThreads(files, options, console, task));
}

ExitCode ForEachFile(const Arguments& arguments, const LoadOptions& options,
                     Console& console,
                     absl::FunctionRef<ExitCode(LoadedFile&, Console&)> use,
                     Forms forms) {
  const auto task = [&](const std::string& path, Console& out) {
    return WithModules(path, options, out,
                       [&](LoadedFile& file) { return use(file, out); });
  };
  return ForEachPath(arguments, console, task, forms);
}

}  // namespace hlo::cli
