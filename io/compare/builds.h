// Reads the figures of a build from a module, a dump folder, a profile or a
// baseline.

#ifndef HLO_IO_COMPARE_BUILDS_H_
#define HLO_IO_COMPARE_BUILDS_H_

#include <string>
#include <vector>

#include "hlo/analysis/compare/compare.h"
#include "hlo/io/dump/dump.h"

namespace hlo {

struct Build {
  std::vector<ModuleFigures> modules;
  // Whether the order of its modules means nothing, as in a folder.
  bool is_collection = false;
  DumpFaults faults;
};

// Of a dumped module, it takes the latest chosen stage.
Build ReadBuild(const std::string& path, const DumpOptions& options = {});

// Whether `build` is a dump after optimizations, and `other` has only modules
// before them.
bool IsAtLaterStage(const Build& build, const Build& other);
// If that is so, it reads `build` again from its `path`, before optimizations.
void BringToOneStage(const Build& other, const std::string& path,
                     const DumpOptions& options, Build& build);

// The modules of two texts are paired in order, and all others by name.
std::vector<Comparison> CompareBuilds(Build before, Build after);

}  // namespace hlo

#endif  // HLO_IO_COMPARE_BUILDS_H_
