// The main figures of a module, in all and by line of Python. They hold no
// handles, so they outlive the module and can be stored as a baseline.

#ifndef HLO_ANALYSIS_COMPARE_FIGURES_H_
#define HLO_ANALYSIS_COMPARE_FIGURES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/analysis/memory/assignment.h"
#include "hlo/analysis/time/time.h"
#include "hlo/ir/module.h"
#include "hlo/report/amount.h"
#include "hlo/report/quantity.h"

namespace hlo {

enum class Figure : uint8_t {
  kMemory,
  kFlops,
  kBytesAccessed,
  kBytesSent,
  kCollectives,
  kInstructions,
  // This is in picoseconds for each run.
  kTime,
};
inline constexpr Figure kAllFigures[] = {
    Figure::kMemory,    Figure::kFlops,       Figure::kBytesAccessed,
    Figure::kBytesSent, Figure::kCollectives, Figure::kInstructions,
    Figure::kTime};

// A name is spelt as `--fail-above` takes it, such as "bytes-sent".
const char* FigureName(Figure figure);
std::optional<Figure> FigureFromName(std::string_view name);

// Holds a value for each figure.
template <typename T>
struct ByFigure {
  T& operator[](Figure figure) { return values[static_cast<size_t>(figure)]; }
  const T& operator[](Figure figure) const {
    return values[static_cast<size_t>(figure)];
  }
  bool operator==(const ByFigure&) const = default;

  std::array<T, std::size(kAllFigures)> values = {};
};

struct ModuleFigures {
  struct Line {
    bool operator==(const Line&) const = default;

    // This has the last two parts of the path, so a baseline names nobody's
    // home.
    std::string file;
    std::string function;
    int64_t number = 0;
    // This is a hash of the line's set of opcodes, by which it is known when it
    // has moved.
    int64_t work = 0;
    // Its memory is what it has live at the peak.
    ByFigure<Quantity> amounts;
  };

  bool operator==(const ModuleFigures&) const = default;

  std::string module;
  std::string fingerprint;
  bool is_scheduled = false;
  bool awaits_partitioning = false;
  // Each is absent if it is not known. Memory is the estimate of the peak.
  ByFigure<std::optional<Amount>> totals;
  // This is what XLA allocated, if its buffer assignment is known.
  std::optional<int64_t> allocated_bytes;
  // They are in the order of file, function and number.
  std::vector<Line> lines;
};

ModuleFigures FiguresOf(
    const Module& module,
    const std::optional<BufferAssignment>& assignment = std::nullopt);
// Returns those of a module that ran, with its time if the profile tells its
// runs apart.
ModuleFigures FiguresOf(const ModuleTime& time);

// Returns JSON with a line for each line of Python. docs/compare.md has the
// format.
std::string PrintBaseline(absl::Span<const ModuleFigures> modules);
bool IsBaseline(std::string_view text);
// Gives InvalidArgument if it is damaged, or of a later version.
absl::StatusOr<std::vector<ModuleFigures>> ParseBaseline(std::string_view text);

}  // namespace hlo

#endif  // HLO_ANALYSIS_COMPARE_FIGURES_H_
