// Builds the computations of one module from their protos.

#ifndef HLO_IO_PROTO_INTERNAL_COMPUTATION_READER_H_
#define HLO_IO_PROTO_INTERNAL_COMPUTATION_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/builder/builder.h"
#include "hlo/builder/draft.h"
#include "hlo/io/proto/internal/attribute_reader.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/id_table.h"
#include "hlo/io/proto/internal/instruction_scanner.h"
#include "hlo/io/proto/internal/message.h"

namespace hlo::internal::proto {

// By computation id, the ids of its instructions in the order that they run.
using Schedule = absl::flat_hash_map<int64_t, IntList>;

// As in XLA, whatever is referred to must come earlier, so there is no cycle.
class ComputationReader {
 public:
  // The module's proto has `size` bytes.
  ComputationReader(Decoder& decoder, ModuleData& module,
                    AttributeReader& attributes, size_t size, bool strict);

  // Takes its sequence, if it has one, out of `schedule`.
  void Read(const Field& field, Schedule& schedule);
  // After the last.
  void Finish();

  // Null if none with this id has been read.
  ComputationRecord* Find(int64_t id) const;

 private:
  void ScanAndBuild(std::string_view bytes);
  void ScanForLater(std::string_view bytes);
  void BuildWaiting(size_t place);
  void BuildScheduled(const IntList& sequence);
  bool Define(int64_t id);
  HLO_COLD bool FailRepeatedId(int64_t id);
  void Close(int64_t root_id);

  // Returns null after an error.
  InstructionRecord* Build(const ScannedInstruction& scanned);
  bool Resolve(absl::Span<const int64_t> ids, std::string_view role,
               InstructionList& into);
  HLO_COLD bool FailUndefined(std::string_view role, int64_t id);
  HLO_OUT_OF_LINE bool AddPredecessors(absl::Span<const int64_t> ids);
  HLO_OUT_OF_LINE bool AddCallees(absl::Span<const int64_t> ids);
  HLO_COLD void AddForeignCallees();
  HLO_OUT_OF_LINE void AddInOrder(AttributeId id, const AttributeValue& value);
  bool AdjustToOperands();

  Decoder& decoder_;
  ModuleData& module_;
  AttributeReader& attributes_;
  Builder builder_;
  InstructionScanner scanner_;
  absl::flat_hash_map<int64_t, ComputationRecord*> computations_;

  // Of the computation at hand. A place is a position in its proto.
  ComputationDraft computation_;
  IdTable places_;
  std::vector<InstructionRecord*> built_;  // By place; null until it is.
  std::vector<ScannedInstruction>
      waiting_;  // By place, if there is a schedule.

  // Of the instruction at hand.
  ScannedInstruction scanned_;
  Draft draft_;
  ComputationList callees_;
};

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_COMPUTATION_READER_H_
