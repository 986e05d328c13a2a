#include "hlo/cli/batch.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "hlo/cli/choice.h"
#include "hlo/cli/command.h"
#include "hlo/cli/console.h"
#include "hlo/io/dump/dump.h"
#include "hlo/io/dump/internal/catalog.h"
#include "hlo/io/files.h"
#include "hlo/io/internal/parallel.h"

namespace hlo::cli {
namespace {

std::vector<FileList::File> ChosenFiles(const Arguments& arguments,
                                        const DumpOptions& options, Forms forms,
                                        DumpFaults& faults) {
  std::vector<FileList::File> files;
  for (const std::string& operand : arguments.operands()) {
    for (FileList::File& file : internal::FilesIn(operand, faults)) {
      if (file.is_binary && forms == Forms::kTextOnly) {
        faults.skipped.push_back(file.path);
      } else if (internal::MayFit(file, options)) {
        files.push_back(std::move(file));
      }
    }
  }
  if (files.empty() && faults.ok()) {
    faults.errors.push_back(
        internal::NoModuleFits(absl::StrJoin(arguments.operands(), ", ")));
  }
  return files;
}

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

ExitCode ForEachFile(const Arguments& arguments, Console& console,
                     FileTask task, Forms forms) {
  const DumpOptions options = DumpOptionsOf(arguments, console);
  DumpFaults faults;
  const std::vector<FileList::File> files =
      ChosenFiles(arguments, options, forms, faults);
  const ExitCode code = ReportFaults(faults, console);
  if (files.empty()) return code;
  return std::max(code, files.size() == 1
                            ? task(files[0].path, console)
                            : RunOnThreads(files, options, console, task));
}

}  // namespace hlo::cli
