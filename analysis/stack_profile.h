// Holds amounts by call stack, for flame graphs. export/pprof/ writes one for
// pprof.

#ifndef HLO_ANALYSIS_STACK_PROFILE_H_
#define HLO_ANALYSIS_STACK_PROFILE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/report/quantity.h"

namespace hlo {

enum class StackKind : uint8_t {
  kPython,  // The frames of the user's program.
  kOpName,  // The scopes between the slashes of op_name.
};

// The names are "python" and "op-name".
std::optional<StackKind> StackKindFromName(std::string_view name);

struct StackProfile {
  // Of a deeper stack, the innermost frames are kept.
  static constexpr size_t kMaxDepth = 128;

  struct Metric {
    std::string name;
    bool is_bytes = false;
    bool is_nanoseconds = false;
  };

  // A function, a scope or, innermost, an operation.
  struct Frame {
    std::string name;
    std::string file;
    int32_t line = 0;
  };

  struct Sample {
    // These are positions in `frames`, outermost first.
    std::vector<uint32_t> stack;
    // There is one for each metric.
    std::vector<Quantity> values;
  };

  std::vector<Metric> metrics;
  size_t main_metric = 0;
  std::vector<Frame> frames;
  // No two have the same stack.
  std::vector<Sample> samples;

  // Returns a line `outer;inner 123` for each sample that has some of the main
  // metric, as flamegraph.pl and speedscope read them.
  std::string ToFolded() const;
};

}  // namespace hlo

#endif  // HLO_ANALYSIS_STACK_PROFILE_H_
