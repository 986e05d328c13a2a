// Turns operands, of which some may be folders, into files.

#ifndef HLO_CLI_FOLDER_H_
#define HLO_CLI_FOLDER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "hlo/cli/console.h"

namespace hlo::cli {

struct InputFile {
  std::string path;
  uintmax_t size = 0;  // 0 if it is not known.
};

// Appends `operand` or, if it is a folder, the HLO files at any depth in it,
// ordered by path. A folder with none is an error.
ExitCode ListFiles(const std::string& operand, Console& console,
                   std::vector<InputFile>& files);

}  // namespace hlo::cli

#endif  // HLO_CLI_FOLDER_H_
