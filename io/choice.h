// Tells the modules of a dump, a profile or a file apart, so as to choose some.

#ifndef HLO_IO_CHOICE_H_
#define HLO_IO_CHOICE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "hlo/io/files.h"

namespace hlo {

// Where in its compilation a module was saved, as the name of its file tells.
struct Stage {
  // The kinds are in the order of time.
  enum class Kind : uint8_t {
    kUnknown,
    kStablehlo,
    kBefore,
    kPass,
    kOther,
    kAfter
  };

  Kind kind = Kind::kUnknown;
  // For kPass, this is XLA's number for the file.
  int64_t step = 0;
  std::string pipeline;
  // For kPass this is the one that has just run, and for kOther the file's own
  // word.
  std::string pass;
  std::string next_pass;
  // A pass may also save the module as it goes, under a word of its own.
  std::string moment;

  // Returns "stablehlo", "before", "after", "0009 algsimp", the file's word, or
  // nothing.
  std::string ToString() const;
  // Whether `name` is "before", "after", the pass, the step, or `after_PASS` or
  // `before_PASS` as in the file's name.
  bool IsNamed(std::string_view name) const;

  bool operator==(const Stage&) const = default;
};

// Every condition that is set must hold.
struct ModuleChoice {
  bool empty() const { return !id && !name && stage.empty(); }

  std::optional<int64_t> id;
  // It is called on several threads.
  std::function<bool(std::string_view)> name;
  // This is given to Stage::IsNamed().
  std::string stage;
};

// One module at one stage.
struct StoredModule {
  std::string file;
  // This is XLA's number for it, from the name of a dumped file or from a
  // proto.
  std::optional<int64_t> id;
  std::string name;
  Stage stage;
  // This is the size of its file, or of its part of a file that holds several.
  int64_t bytes = 0;
};

namespace internal {

bool Fits(const StoredModule& module, const ModuleChoice& choice);
absl::Status NoModuleFits(std::string_view path);

// What a name such as `module_0004.jit_f.before_optimizations.txt` says.
struct DumpName {
  // This is the path up to the stage, which all files of one module share. It
  // stays the same even if a pass renames the module.
  std::string stem;
  // This is the path up to `module_`. Modules of two runs may have one id.
  std::string run;
  StoredModule module;
};
// The name in the header of `file` settles where that in its name ends.
std::optional<DumpName> ReadDumpName(const FileList::File& file);
// Whether it is the `module.mlir` that XLA dumps beside a module's stages.
bool IsDumpedStablehlo(const FileList::File& file);

}  // namespace internal
}  // namespace hlo

#endif  // HLO_IO_CHOICE_H_
