#include "hlo/io/proto/internal/attribute_fields.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "absl/container/inlined_vector.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/opcode.h"

namespace hlo::internal::proto {
namespace table {
namespace {

using enum Holding;

// In an instruction.
constexpr Wrapper kWindowList = {15, "Window"};
constexpr Wrapper kPaddingConfig = {21, "PaddingConfig"};
constexpr Wrapper kDotNumbers = {30, "DotDimensionNumbers"};
constexpr Wrapper kGatherNumbers = {33, "GatherDimensionNumbers"};
constexpr Wrapper kScatterNumbers = {48, "ScatterDimensionNumbers"};
constexpr Wrapper kPrecisionConfig = {51, "PrecisionConfig"};
constexpr Wrapper kSolveOptions = {59, "TriangularSolveOptions"};
constexpr Wrapper kReplication = {61, "ParameterReplication"};
constexpr Wrapper kCholeskyOptions = {62, "CholeskyOptions"};
constexpr Wrapper kFrontendMap = {68, "FrontendAttributes"};
constexpr Wrapper kRaggedDotNumbers = {90, "RaggedDotDimensionNumbers"};
constexpr Wrapper kRaggedDotBase = {1, "DotDimensionNumbers",
                                    &kRaggedDotNumbers};
// In a module.
constexpr Wrapper kAliasList = {8, "HloInputOutputAliasProto"};
constexpr Wrapper kDonorList = {18, "HloBufferDonorProto"};
constexpr Wrapper kModuleFrontendMap = {19, "FrontendAttributes"};

constexpr AttributeField kRows[] = {
#define HLO_PROTO_FIELD(attribute, ...) \
  {.id = AttributeId::attribute, __VA_ARGS__},
#include "hlo/ir/proto_fields.def"
#undef HLO_PROTO_FIELD
};

constexpr auto kFirstRows = [] {
  std::array<size_t, kAttributeCount - 1> first = {};
  for (size_t id = 0; id < first.size(); ++id) {
    first[id] = std::ranges::find(kRows, static_cast<AttributeId>(id),
                                  &AttributeField::id) -
                kRows;
  }
  return first;
}();
static_assert(std::ranges::max(kFirstRows) < std::size(kRows),
              "every attribute needs a row in ir/proto_fields.def");

}  // namespace
}  // namespace table

const AttributeField& Owner::FieldOf(AttributeId id) const {
  const AttributeField* row =
      &table::kRows[table::kFirstRows[static_cast<size_t>(id)]];
  while ((row->opcode != Opcode::kUnknown && row->opcode != opcode) ||
         (row->is_of_module && &schema != &ModuleSchema())) {
    ++row;
  }
  return *row;
}

absl::InlinedVector<const Wrapper*, 4> Owner::WrappersIn(
    const Wrapper* within) const {
  absl::InlinedVector<const Wrapper*, 4> found;
  for (const AttributeUse& use : schema.uses()) {
    const Wrapper* wrapper = FieldOf(use.id).within;
    while (wrapper != nullptr && wrapper->within != within)
      wrapper = wrapper->within;
    if (wrapper != nullptr && std::ranges::count(found, wrapper) == 0)
      found.push_back(wrapper);
  }
  return found;
}

bool Owner::Needs(const Wrapper* wrapper) const {
  return std::ranges::any_of(schema.uses(), [&](const AttributeUse& use) {
    return (use.is_required() || use.has_default()) &&
           FieldOf(use.id).within == wrapper;
  });
}

bool IsAttributeField(uint32_t number) {
  return std::ranges::any_of(table::kRows, [&](const AttributeField& row) {
    const Wrapper* top = row.within;
    while (top != nullptr && top->within != nullptr) top = top->within;
    return (top != nullptr ? top->number : row.number) == number ||
           std::ranges::count(row.others, number) > 0;
  });
}

}  // namespace hlo::internal::proto
