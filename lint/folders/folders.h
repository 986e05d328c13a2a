// Lints all the modules under a path. Of a dump, each rule gets the stage that
// suits it.

#ifndef HLO_LINT_FOLDERS_FOLDERS_H_
#define HLO_LINT_FOLDERS_FOLDERS_H_

#include <string>
#include <vector>

#include "hlo/io/dump/dump.h"
#include "hlo/lint/lint.h"

namespace hlo {

struct DumpAdvice : Advice {
  DumpFaults faults;
};

// Each path is a file in any form, or a folder.
DumpAdvice LintPaths(const std::vector<std::string>& paths,
                     const DumpOptions& dump_options = {},
                     const LintOptions& options = {});

}  // namespace hlo

#endif  // HLO_LINT_FOLDERS_FOLDERS_H_
