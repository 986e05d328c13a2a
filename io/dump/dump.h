// Finds one's way in a folder that --xla_dump_to made, a profile, or any other
// file or folder of modules.
//
// Each call reads files on several threads, holds one file for each of them at
// a time, and gives its results in an order that depends on the files alone. A
// bad file does not stop the others. docs/dumps.md shows the text and the JSON.

#ifndef HLO_IO_DUMP_DUMP_H_
#define HLO_IO_DUMP_DUMP_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/summary.h"
#include "hlo/analysis/find.h"
#include "hlo/base/diagnostic.h"
#include "hlo/io/read.h"

namespace hlo {

// Where in its compilation a module was saved, as the name of its file tells.
struct Stage {
  // In the order of time.
  enum class Kind : uint8_t { kUnknown, kBefore, kPass, kOther, kAfter };

  Kind kind = Kind::kUnknown;
  // Of kPass: XLA's number for the file.
  int64_t step = 0;
  std::string pipeline;
  // Of kPass, the one that has just run. Of kOther, the file's own word.
  std::string pass;
  std::string next_pass;

  // "before", "after", "0009 algsimp", the file's word, or nothing.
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
  // For Stage::IsNamed().
  std::string stage;
};

struct DumpOptions {
  ModuleChoice choice;
  ReadOptions read;
  // How many files are read at once; 0 for one on each core.
  size_t jobs = 0;
  // Called as each file is done, by one thread at a time.
  std::function<void(size_t done, size_t total)> progress;
};

// What went wrong on the way.
struct DumpFaults {
  bool ok() const { return errors.empty() && diagnostics.empty(); }

  // A file or folder that cannot be read, or NotFound if no module fits.
  std::vector<absl::Status> errors;
  // The text of the parser's diagnostics, for each file that has an error.
  std::vector<std::string> diagnostics;
  // No fault: see FileList::skipped.
  std::vector<std::string> skipped;
};

// One module at one stage.
struct StoredModule {
  std::string file;
  // XLA's number for it, from the name of a dumped file or from a proto.
  std::optional<int64_t> id;
  std::string name;
  Stage stage;
  // Of its file, or of its share of a file that holds several.
  int64_t bytes = 0;
};

struct ListedModule {
  // The last of `stages`, which is the one that was read.
  const StoredModule& latest() const { return stages.back(); }
  // One JSON object on one line.
  std::string ToJson() const;

  // In the order of time. There is at least one.
  std::vector<StoredModule> stages;
  // Absent if it could not be read.
  std::optional<int64_t> instructions;
};

struct ModuleList {
  void SortLargestFirst();
  // A line for each module, safe for a terminal.
  std::string ToString() const;

  // By folder, then by id; those that have none follow, by path.
  std::vector<ListedModule> modules;
  DumpFaults faults;
};

// `path` is a folder or a file. Only the latest chosen stage of each is read.
ModuleList ListModules(const std::string& path,
                       const DumpOptions& options = {});

// The main figures of Stats, for the modules that ListModules() gives.
struct DumpStats {
  struct Row {
    // One JSON object on one line.
    std::string ToJson() const;

    StoredModule module;
    int64_t instructions = 0;
    int64_t computations = 0;
    int64_t fusions = 0;
    int64_t loops = 0;
    int64_t collectives = 0;
    int64_t custom_calls = 0;
    std::optional<int64_t> parameter_bytes;
    std::optional<int64_t> output_bytes;
    std::optional<int64_t> largest_tensor_bytes;
    std::optional<int64_t> padding_bytes;
  };

  // One table, safe for a terminal.
  std::string ToString() const;

  std::vector<Row> rows;
  DumpFaults faults;
};

DumpStats ComputeDumpStats(const std::string& path,
                           const DumpOptions& options = {});

// What the passes did to each module of a dump that was made with
// --xla_dump_hlo_pass_re.
struct History {
  struct OpcodeChange {
    std::string opcode;
    int64_t change =
        0;  // In their number, so one added and one removed is none.
  };

  struct Step {
    // One JSON object on one line.
    std::string ToJson() const;

    StoredModule module;
    // It is the first, and what the next is compared with.
    bool is_start = false;
    int64_t instructions = 0;
    // The largest first. Empty if the pass changed something else.
    std::vector<OpcodeChange> opcodes;
    // With a search: how many instructions match, and the names of those that
    // began and ceased to.
    std::optional<int64_t> matches;
    std::vector<std::string> came;
    std::vector<std::string> went;
  };

  struct Timeline {
    StoredModule module;
    // How many files there are, changed or not.
    int64_t stage_count = 0;
    // The start, and each stage whose text differs from that of the one before.
    // With a search, those at which the matches differ.
    std::vector<Step> steps;
  };

  // A table for each module, safe for a terminal.
  std::string ToString() const;

  std::vector<Timeline> timelines;
  DumpFaults faults;
};

// The choice of a stage leaves out the other steps. The tests of `search` are
// called on several threads.
History TraceHistory(const std::string& path, const DumpOptions& options = {},
                     const std::optional<FindOptions>& search = std::nullopt);

// The modules of two dumps, paired by name. Each pair is compared at the latest
// chosen stage that both have.
struct DumpDiff {
  struct Pair {
    enum class Status : uint8_t {
      kSame,
      kChanged,
      kRemoved,
      kAdded,
      kUnreadable
    };

    // One JSON object on one line.
    std::string ToJson() const;

    Status status = Status::kSame;
    // One is absent if the module is in the other dump alone.
    std::optional<StoredModule> before;
    std::optional<StoredModule> after;
    DiffSummary summary;
  };

  bool differs() const;
  // A line for each pair that differs, and then with `summaries` how it does.
  // Safe for a terminal.
  std::string ToString(bool summaries = false) const;

  // In the order of the first dump, and then of the second.
  std::vector<Pair> pairs;
  DumpFaults faults;
};

DumpDiff DiffDumps(const std::string& before, const std::string& after,
                   const DumpOptions& options = {},
                   const DiffOptions& diff_options = {});

}  // namespace hlo

#endif  // HLO_IO_DUMP_DUMP_H_
