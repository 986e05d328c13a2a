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
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/summary.h"
#include "hlo/analysis/find.h"
#include "hlo/base/diagnostic.h"
#include "hlo/io/choice.h"
#include "hlo/io/companions.h"
#include "hlo/io/load.h"
#include "hlo/io/read.h"
#include "hlo/ir/module.h"
#include "hlo/report/report.h"

namespace hlo {

struct DumpOptions {
  // Returns the options with which each file is loaded.
  LoadOptions load() const {
    LoadOptions options(read);
    options.choice = choice;
    return options;
  }

  ModuleChoice choice;
  ReadOptions read;
  // So many files are read at once, or for 0 one on each core.
  size_t jobs = 0;
  // It is called as each file is done, by one thread at a time.
  std::function<void(size_t done, size_t total)> progress;
};

// What went wrong on the way.
struct DumpFaults {
  bool ok() const { return errors.empty() && diagnostics.empty(); }

  // There is one for each file or folder that cannot be read, or NotFound if no
  // module fits.
  std::vector<absl::Status> errors;
  // These are the diagnostics of each file that has an error.
  std::vector<RenderedDiagnostic> diagnostics;
  // These are no fault; FileList::skipped explains them.
  std::vector<std::string> skipped;
  // These say what was in doubt, and how it was settled. They are no fault.
  std::vector<std::string> notes;
};

struct ListedModule {
  // Returns the last of `stages`, which is the one that was read.
  const StoredModule& latest() const { return stages.back(); }
  // Returns one JSON object on one line.
  std::string ToJson() const;

  // They are in the order of time. There is at least one.
  std::vector<StoredModule> stages;
  // This is absent if the module could not be read.
  std::optional<int64_t> instructions;
};

struct ModuleList {
  void SortLargestFirst();
  // Returns its report as text, as does each ToString() below.
  std::string ToString() const;

  // They come by folder, then by id; those that have none follow, by path.
  std::vector<ListedModule> modules;
  DumpFaults faults;
};

// `path` is a folder or a file. Only the latest chosen stage of each is read.
ModuleList ListModules(const std::string& path,
                       const DumpOptions& options = {});

// The main figures of Stats, for the modules that ListModules() gives.
struct DumpStats {
  struct Row {
    // Returns one JSON object on one line.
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

  std::string ToString() const;

  std::vector<Row> rows;
  DumpFaults faults;
};

DumpStats ComputeDumpStats(const std::string& path,
                           const DumpOptions& options = {});

// The modules under some paths, each with the cells that sum up one analysis.
struct ModuleRanking {
  struct Row {
    StoredModule module;
    Record cells;
  };

  // The largest first cell comes first.
  std::vector<Row> rows;
  DumpFaults faults;
};

using Summarizer =
    absl::FunctionRef<absl::StatusOr<Record>(const Module&, const Companions&)>;

// Calls `summarize`, on several threads, for the modules that ListModules()
// gives.
ModuleRanking RankModules(const std::vector<std::string>& paths,
                          const DumpOptions& options, Summarizer summarize);

// What the passes did to each module of a dump that was made with
// --xla_dump_hlo_pass_re.
struct History {
  struct OpcodeChange {
    std::string opcode;
    // This is net, so one added and one removed is none.
    int64_t change = 0;
  };

  struct Step {
    // Returns one JSON object on one line.
    std::string ToJson() const;

    StoredModule module;
    // Whether it is the first, and so only what the next is compared with.
    bool is_start = false;
    int64_t instructions = 0;
    // The largest come first. There are none if the pass changed something
    // else.
    std::vector<OpcodeChange> opcodes;
    // With a search, these say how many instructions match, and name those that
    // began and ceased to.
    std::optional<int64_t> matches;
    std::vector<std::string> came;
    std::vector<std::string> went;
  };

  struct Timeline {
    StoredModule module;
    // This counts its files, changed or not.
    int64_t stage_count = 0;
    // These are the start, and each stage whose text differs from that of the
    // one before. With a search, they are those at which the matches differ.
    std::vector<Step> steps;
  };

  std::string ToString() const;

  std::vector<Timeline> timelines;
  DumpFaults faults;
};

// The choice of a stage leaves out the other steps. The tests of `search` are
// called on several threads.
History TraceHistory(const std::string& path, const DumpOptions& options = {},
                     const std::optional<FindOptions>& search = std::nullopt);

// The modules of two dumps, paired by name. Each pair is compared at the latest
// chosen stage that both have, or after each run of a chosen pass.
struct DumpDiff {
  struct Pair {
    enum class Status : uint8_t {
      kSame,
      kChanged,
      kRemoved,
      kAdded,
      kUnreadable
    };

    // Returns one JSON object on one line.
    std::string ToJson() const;

    Status status = Status::kSame;
    // One is absent if the module is in the other dump alone.
    std::optional<StoredModule> before;
    std::optional<StoredModule> after;
    DiffSummary summary;
    // Each says of a stage that only one side has it, which is a change.
    std::vector<std::string> unmatched_stages;
  };

  bool differs() const;
  std::string ToString(bool summaries = false) const;

  // They are in the order of the first dump, and then of the second.
  std::vector<Pair> pairs;
  DumpFaults faults;
};

DumpDiff DiffDumps(const std::string& before, const std::string& after,
                   const DumpOptions& options = {},
                   const DiffOptions& diff_options = {});

// Each returns the text of the command, which has a row for each module, step
// or differing pair. With `summaries`, a table for each pair says how it
// differs.
Report ReportOf(const ModuleList& list);
Report ReportOf(const DumpStats& stats);
Report ReportOf(const ModuleRanking& ranking, size_t top = 0);
Report ReportOf(const History& history);
Report ReportOf(const DumpDiff& diff, bool summaries = false);

}  // namespace hlo

#endif  // HLO_IO_DUMP_DUMP_H_
