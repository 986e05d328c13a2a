// Takes an HloInstructionProto apart. What it holds of other instructions is
// left as ids, since a schedule may build them in another order.

#ifndef HLO_IO_PROTO_INTERNAL_INSTRUCTION_SCANNER_H_
#define HLO_IO_PROTO_INTERNAL_INSTRUCTION_SCANNER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/internal/inlining.h"
#include "hlo/base/internal/padded_text.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/io/proto/internal/attribute_reader.h"
#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/proto/internal/wire.h"
#include "hlo/ir/internal/module_data.h"

namespace hlo::internal::proto {

// All but the ids belongs to the module.
struct ScannedInstruction {
  // A part of one of the scanner's lists of ids.
  struct Ids {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  int64_t id = 0;
  PaddedText name;
  Opcode opcode = Opcode::kUnknown;
  std::string_view opcode_text;  // Of kUnknown.
  const ShapeRecord* shape = nullptr;
  absl::Span<const Attribute> attributes;  // These last as long as the scanner.
  absl::Span<const MetadataEntry> metadata;
  Ids operands;
  Ids predecessors;
  Ids callees;
};

// Each distinct shape, metadata and set of attributes is decoded once.
class InstructionScanner {
 public:
  InstructionScanner(Decoder& decoder, ModuleData& module, bool strict)
      : decoder_(decoder),
        module_(module),
        attributes_(decoder, module),
        strict_(strict) {}

  // `bytes` is a part of a Source, and `into` may hold an earlier one. False
  // after an error.
  bool Scan(std::string_view bytes, ScannedInstruction& into);

  absl::Span<const int64_t> operands(const ScannedInstruction& of) const {
    return Part(operands_, of.operands);
  }
  absl::Span<const int64_t> predecessors(const ScannedInstruction& of) const {
    return Part(predecessors_, of.predecessors);
  }
  absl::Span<const int64_t> callees(const ScannedInstruction& of) const {
    return Part(callees_, of.callees);
  }
  // Frees the ids of all that was scanned.
  void ClearIds();

 private:
  // The fields that are decoded once the whole instruction has been seen.
  struct Parts {
    std::string_view name, opcode, shape, metadata, literal;
  };

  static absl::Span<const int64_t> Part(const std::vector<int64_t>& all,
                                        ScannedInstruction::Ids ids) {
    return {all.data() + ids.begin, ids.end - ids.begin};
  }

  bool Split(std::string_view bytes, Parts& parts, int64_t& id);
  void TakeUsualEnd(WireReader& reader, int64_t& id);
  HLO_COLD void RefuseField(uint32_t number, WireType type);
  void AppendIds(const WireField& field, std::vector<int64_t>& ids);
  HLO_COLD void ReadForeignOpcode(std::string_view text,
                                  ScannedInstruction& into);
  const ShapeRecord* ShapeOf(std::string_view bytes);
  HLO_OUT_OF_LINE const ShapeRecord* ReadShape(const Spelling& key);
  absl::Span<const MetadataEntry> MetadataOf(std::string_view bytes);
  HLO_OUT_OF_LINE absl::Span<const MetadataEntry> ReadMetadata(
      const Spelling& key);
  absl::Span<const Attribute> AttributesOf(Opcode opcode);
  HLO_OUT_OF_LINE absl::Span<const Attribute> ReadAttributes(
      std::string_view fields, Opcode opcode);
  HLO_OUT_OF_LINE void AddConstantValue(std::string_view literal,
                                        ScannedInstruction& into);

  Decoder& decoder_;
  ModuleData& module_;
  AttributeReader attributes_;
  bool strict_;

  std::vector<int64_t> operands_, predecessors_, callees_;
  // The fields of the instruction at hand that hold its attributes.
  std::string attribute_fields_;

  Arena scratch_;
  SpellingMap<const ShapeRecord*> shapes_;
  SpellingMap<absl::Span<const MetadataEntry>> metadata_;
  SpellingMap<Attribute> literals_;
  // By `attribute_fields_` and then the opcode, or by opcode if there are none.
  SpellingMap<absl::Span<const Attribute>> attribute_sets_;
  std::array<std::optional<absl::Span<const Attribute>>, kOpcodeCount>
      blank_sets_;
};

// `name`, which is a part of the module's proto, or else a copy in `arena` that
// text can hold.
PaddedText LegalName(std::string_view name, Arena& arena);

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_INSTRUCTION_SCANNER_H_
