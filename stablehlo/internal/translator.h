// Makes a Module of what the parser read, through the builder.

#ifndef HLO_STABLEHLO_INTERNAL_TRANSLATOR_H_
#define HLO_STABLEHLO_INTERNAL_TRANSLATOR_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/builder/builder.h"
#include "hlo/builder/draft.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/decoding.h"
#include "hlo/stablehlo/internal/metadata.h"
#include "hlo/stablehlo/internal/parser.h"
#include "hlo/stablehlo/internal/shardy.h"
#include "hlo/stablehlo/internal/syntax.h"
#include "hlo/stablehlo/stablehlo.h"

namespace hlo::internal::stablehlo {

using Instructions = absl::InlinedVector<Instruction, 4>;

// How a region becomes a computation.
struct Signature {
  std::string_view name = "region";
  // These values follow the region's own arguments.
  absl::Span<const ValueId> captures;
  // Whether they all come as one tuple, and whether the result is that tuple
  // again.
  bool takes_tuple = false;
  bool returns_tuple = false;
};

// annotations.cc
void TakeFrontendAttributes(Dictionary& attributes, FrontendAttributes& into);

class Translator {
 public:
  Translator(Parser& parser, Faults& faults, const StablehloOptions& options);

  // Returns nothing after an error.
  std::optional<Module> Translate(const Unit& unit, const Source& source,
                                  const Source& text) &&;

  Parser& parser() { return parser_; }
  Faults& faults() { return faults_; }
  const Meshes& meshes() const { return meshes_; }

  Attribute MakeAttribute(AttributeId id, const AttributeValue& value) {
    return module_->AddAttribute(id, value);
  }
  // Calls `make` once for each distinct `text` of an attribute.
  std::optional<Attribute> Shared(
      AttributeId id, std::string_view text,
      absl::FunctionRef<std::optional<AttributeValue>()> make);

  // Adds an instruction at the place of the operation at hand. After an error
  // it returns a stand-in of that shape.
  Instruction Emit(Opcode opcode, const Shape& shape,
                   absl::Span<const Instruction> operands,
                   absl::Span<const Attribute> attributes = {});
  Instruction EmitTuple(absl::Span<const Instruction> elements,
                        absl::Span<const Attribute> attributes = {});
  Instruction EmitElement(Instruction tuple, size_t index);
  Shape Checked(absl::StatusOr<Shape> shape);

  Instruction ValueOf(ValueId id) const { return Access::Handle(values_[id]); }
  void Bind(ValueId id, Instruction value) {
    values_[id] = &Access::Record(value);
  }

  // Returns the values that `regions` must be given. They make small constants
  // anew.
  std::vector<ValueId> CapturesOf(absl::Span<const Region> regions) const;
  Computation LowerRegion(const Region& region, const Signature& signature);
  // Returns a computation that adds two scalars.
  Computation MakeSum(const Shape& scalar);
  // Returns nothing if the text has no body for it.
  std::optional<Computation> FunctionNamed(const Node& symbol);

  // annotations.cc
  // Takes the shardings and frontend attributes of an operation or an argument.
  void TakeAnnotations(Dictionary& attributes, bool is_tuple,
                       std::vector<Attribute>& into,
                       FrontendAttributes frontend = {});

 private:
  struct Function {
    const Operation* operation;
    std::optional<Computation> computation;
    bool is_begun = false;
    bool is_called = false;
  };

  // Where the instructions that are being emitted came from.
  struct Place {
    std::string_view text;
    absl::Span<const MetadataEntry> metadata;
  };

  // translator.cc
  void MoveTo(std::string_view text, std::string_view location);
  Instruction EmitParameter(const Shape& shape, std::string_view name,
                            std::vector<Attribute> attributes = {});
  Instruction Remake(Instruction constant);
  void BindArguments(const Region& region, const Signature& signature);
  // Returns the values of its terminator, or else the results of the last.
  Instructions LowerOperations(absl::Span<const Operation* const> operations);
  Computation InComputation(std::string_view name,
                            absl::FunctionRef<Instruction()> emit_root);

  // functions.cc
  void ListSymbols(absl::Span<const Operation* const> operations,
                   std::vector<const Operation*>& loose);
  void LowerCalleesOf(absl::Span<const Operation* const> operations);
  Computation LowerFunction(const Operation& function);
  void LowerArgument(ValueId id, Dictionary& attributes, bool is_entry);
  void TakeDonation(int64_t parameter, Dictionary& attributes,
                    size_t result_count);
  Instruction LowerResults(Instructions results, const Node* attributes,
                           bool is_entry);
  const Operation* ChooseEntry(
      absl::Span<const Operation* const> operations) const;
  void WarnOfUncalled();
  void LowerHeader(const Operation* module);

  // annotations.cc
  std::optional<Sharding> ShardingOf(const Node& node);
  Shape PlacedShape(const Shape& shape, Dictionary& attributes);

  Parser& parser_;
  Faults& faults_;
  const StablehloOptions& options_;
  std::unique_ptr<ModuleData> module_ = std::make_unique<ModuleData>();
  Builder builder_{*module_};
  MetadataTable metadata_{*module_};
  Meshes meshes_;

  absl::flat_hash_map<std::string_view, Function> functions_;
  const Operation* entry_ = nullptr;
  // Loose or cut text may lack the functions that it calls.
  bool may_lack_functions_ = false;
  ProgramShape entry_layout_;
  ParameterAliases aliases_;
  BufferDonors donors_;

  std::vector<InstructionRecord*> values_;
  absl::flat_hash_map<std::pair<AttributeId, std::string_view>,
                      std::optional<Attribute>>
      shared_;
  std::vector<Attribute> indices_;
  ComputationDraft* computation_ = nullptr;
  Draft draft_;
  Place place_;
};

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_TRANSLATOR_H_
