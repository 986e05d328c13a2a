#include "hlo/cli/batch.h"

#include <algorithm>
#include <string>

#include "hlo/cli/command.h"
#include "hlo/cli/console.h"

namespace hlo::cli {

ExitCode ForEachFile(const Arguments& arguments, Console& console,
                     FileTask task) {
  ExitCode code = ExitCode::kSuccess;
  for (const std::string& path : arguments.operands()) {
    code = std::max(code, task(path, console));
  }
  return code;
}

}  // namespace hlo::cli
