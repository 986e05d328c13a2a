// Finds the files that hold the chosen modules, for a command that is given
// folders.

#ifndef HLO_IO_DUMP_CHOOSING_H_
#define HLO_IO_DUMP_CHOOSING_H_

#include <optional>
#include <string>
#include <vector>

#include "hlo/io/dump/dump.h"
#include "hlo/io/files.h"
#include "hlo/io/load.h"
#include "hlo/report/report.h"

namespace hlo::internal {

// Returns the files that `paths` name or hold, without those that are sure to
// have no chosen module. With `text_only`, binary ones in a folder are skipped.
std::vector<FileList::File> ChooseFiles(const std::vector<std::string>& paths,
                                        const LoadOptions& options,
                                        bool text_only, DumpFaults& faults);

// Whether the choice leaves more than one module, at however many stages. It
// reads a file only if its name does not tell, and until it has found two.
bool HoldsSeveralModules(const std::vector<std::string>& paths,
                         const ModuleChoice& choice);

// Returns the one file in `folder` that the choice leaves. If there is none it
// adds an error to `faults`, and lists any that fit in `candidates`.
std::optional<std::string> ChooseOneFile(const std::string& folder,
                                         const LoadOptions& options,
                                         DumpFaults& faults,
                                         Report& candidates);

}  // namespace hlo::internal

#endif  // HLO_IO_DUMP_CHOOSING_H_
