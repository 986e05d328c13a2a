// The files of `extract --all-fusions`, whose names the command chooses.

#ifndef HLO_CLI_FUSION_FILES_H_
#define HLO_CLI_FUSION_FILES_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "hlo/cli/console.h"
#include "hlo/cli/output.h"
#include "hlo/ir/module.h"
#include "hlo/passes/extract.h"

namespace hlo::cli {

class FusionFiles {
 public:
  // For the folder `-`, the modules are printed one after another.
  FusionFiles(std::filesystem::path folder, Console& console)
      : folder_(std::move(folder)), console_(console) {}

  // Names a file for each fusion, and makes the folder. If one of the names is
  // not free to write, it is an error and nothing is made.
  absl::Status Prepare(absl::Span<const DistinctFusion> fusions,
                       const std::string& input);
  // Writes and lists the module of `fusions[index]`, which stands for `count`.
  absl::Status Write(size_t index, const Module& part, int64_t count);
  // Those that Prepare() made, after a failure.
  void RemoveEmptyFolders() const;

 private:
  const std::filesystem::path folder_;
  Console& console_;
  std::vector<Destination> files_;
  std::vector<std::filesystem::path> new_folders_;  // The innermost first.
  bool has_printed_ = false;
};

}  // namespace hlo::cli

#endif  // HLO_CLI_FUSION_FILES_H_
