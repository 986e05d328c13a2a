// The stack-frame tables as XLA prints them: in order of first use, with each
// row once.

#ifndef HLO_PRINTER_INTERNAL_FRAME_NUMBERING_H_
#define HLO_PRINTER_INTERNAL_FRAME_NUMBERING_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/printer/internal/print_order.h"
#include "hlo/printer/internal/text_buffer.h"
#include "hlo/printer/internal/xla_losses.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

class FrameNumbering {
 public:
  // Leaves every id as it is.
  explicit FrameNumbering(StackFrameTables tables = {})
      : tables_(std::move(tables)) {}
  // Where they are not lost, unused rows follow the others and dangling ids
  // stay.
  FrameNumbering(const Module& module, const PrintOrder& order,
                 const Losses& losses);

  // 0 if the id is not to be printed.
  int32_t NewId(int32_t id) const {
    if (id > 0 && id < std::ssize(new_ids_)) return new_ids_[id];
    return keeps_dangling_ ? id : 0;
  }

  // Prints nothing if the tables are empty.
  void PrintTables(const PrintOptions& options, TextBuffer& out) const;

 private:
  StackFrameTables tables_;
  std::vector<int32_t> new_ids_;  // By old id.
  bool keeps_dangling_ = true;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_FRAME_NUMBERING_H_
