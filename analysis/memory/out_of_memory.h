// What XLA says when a program does not fit a device. io/memory_reports.h reads
// it.

#ifndef HLO_ANALYSIS_MEMORY_OUT_OF_MEMORY_H_
#define HLO_ANALYSIS_MEMORY_OUT_OF_MEMORY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hlo/report/report.h"

namespace hlo {

struct OutOfMemoryReport {
  // A text that the report does not give is empty.
  struct Buffer {
    // This is "hbm", "vmem" or the like on a TPU.
    std::string space;
    // This includes padding. It is exact where the shape accounts for the size
    // that the report gives, which has two decimals.
    int64_t bytes = 0;
    bool is_rounded = true;
    int64_t padding_bytes = 0;
    // It has no layout.
    std::string shape;
    // This is the report's own word, such as "HLO temp".
    std::string kind;
    // This is the name of the instruction, or on a GPU its opcode.
    std::string label;
    std::string op_name;
    // This is `FILE:LINE`.
    std::string source;
  };

  std::string file;
  // These are as rounded as the report has them.
  std::optional<int64_t> needed_bytes;
  std::optional<int64_t> available_bytes;
  // This is the size of the one allocation that failed.
  std::optional<int64_t> refused_bytes;
  // XLA lists only the largest, and some errors none.
  std::vector<Buffer> buffers;
  // Whether the text goes on to another report, which is left out.
  bool has_more_reports = false;
};

// Returns what `hlo memory` shows. docs/costs.md lists the keys of its JSON.
Report ReportOf(const OutOfMemoryReport& report, RowLimit top = {});

}  // namespace hlo

#endif  // HLO_ANALYSIS_MEMORY_OUT_OF_MEMORY_H_
