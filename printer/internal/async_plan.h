// How each asynchronous operation is printed.

#ifndef HLO_PRINTER_INTERNAL_ASYNC_PLAN_H_
#define HLO_PRINTER_INTERNAL_ASYNC_PLAN_H_

#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/ir/internal/effective_attributes.h"
#include "hlo/ir/internal/metadata_fields.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"

namespace hlo::internal {

class AsyncPlan {
 public:
  // What is printed after an instruction's operands.
  struct Annotations {
    AttributeList attributes;
    absl::Span<const MetadataEntry> metadata;
  };

  // For printing a part of a module.
  explicit AsyncPlan(const PrintOptions& options) : options_(options) {}
  AsyncPlan(const Module& module, const PrintOptions& options);

  // The `add` that an async start, update or done is printed as, if any.
  std::optional<Instruction> SugarOf(Instruction link) const;
  bool hides_any() const { return !hidden_.empty(); }
  // Whether the sugar of a start stands for this computation.
  bool Hides(Computation computation) const {
    return hidden_.contains(computation.id());
  }

  // XLA copies annotations from each link of a chain over those of the wrapped
  // operation. If the options ask for its text, these are the result.
  const Annotations* Overwritten(Instruction instruction) const {
    if (overwritten_.empty()) return nullptr;
    const auto found = overwritten_.find(Access::Record(instruction).id);
    return found == overwritten_.end() ? nullptr : &found->second;
  }

 private:
  bool TakesSugar(Instruction start, Computation callee) const;
  void Overwrite(Instruction wrapped, Instruction link);

  PrintOptions options_;
  // By the id of each async-start. For a whole module it is full from the
  // outset, so threads only read it.
  mutable absl::flat_hash_map<uint32_t, bool> takes_sugar_;
  absl::flat_hash_map<uint32_t, int64_t> call_counts_;
  absl::flat_hash_set<uint32_t> hidden_;
  absl::flat_hash_map<uint32_t, Annotations> overwritten_;
};

}  // namespace hlo::internal

#endif  // HLO_PRINTER_INTERNAL_ASYNC_PLAN_H_
