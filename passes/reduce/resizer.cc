#include "hlo/passes/reduce/internal/resizer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/editor/internal/checks.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/shape/internal/unchecked.h"
#include "hlo/shape/sizes.h"

namespace hlo::internal::reduce {
namespace {

// Returns the sizes of `sized`, with the types and layouts of `like`.
Shape WithSizesOf(const Shape& like, const Shape& sized) {
  const auto elements = like.tuple_shapes();
  if (like.is_array() && like.rank() == sized.rank())
    return WithDimensions(
        like, {sized.dimensions().begin(), sized.dimensions().end()});
  if (elements.empty() || elements.size() != sized.tuple_shapes().size())
    return like;
  std::vector<Shape> resized;
  for (size_t i = 0; i < elements.size(); ++i)
    resized.push_back(WithSizesOf(elements[i], sized.tuple_shapes()[i]));
  return UncheckedTuple(std::move(resized));
}

// Returns dimensions for this many elements, as near to `wanted` as they
// divide.
DimensionVector Factored(int64_t elements, absl::Span<const int64_t> wanted) {
  DimensionVector sizes(wanted.size(), 1);
  if (sizes.empty()) return sizes;
  for (size_t i = sizes.size(); i-- > 0;) {
    sizes[i] = wanted[i] > 0 ? std::gcd(elements, wanted[i]) : 1;
    elements /= sizes[i];
  }
  sizes[std::ranges::max_element(wanted) - wanted.begin()] *= elements;
  return sizes;
}

// Returns the first elements of `literal`, as many as `shape` holds.
absl::StatusOr<Literal> Shortened(const Literal& literal, const Shape& shape) {
  if (!literal.is_known()) return Literal::Unknown(shape);
  const absl::StatusOr<int64_t> count = ElementCount(shape);
  HLO_REFUSE_UNLESS(count.status());
  const auto bytes =
      literal.bytes().subspan(0, *count * ByteWidth(shape.element_type()));
  return Literal::FromBytes(shape, {bytes.begin(), bytes.end()});
}

class Resizer {
 public:
  Resizer(const SizeMap& sizes, Composer& composer)
      : sizes_(sizes), composer_(composer) {}

  void Follow(Instruction at) {
    for (const Attribute attribute :
         std::vector(at.attributes().begin(), at.attributes().end())) {
      const std::optional<AttributeValue> value = Fitted(attribute, at);
      if (value && *value != attribute.value())
        composer_.Check(
            composer_.editor().SetAttribute(at, attribute.id(), *value));
    }
    const Shape shape = WithSizesOf(at.shape(), Inferred(at));
    if (shape == at.shape()) return;
    if (at.opcode() != Opcode::kConstant)
      return composer_.Check(composer_.editor().SetShape(at, shape));
    const absl::StatusOr<Literal> value =
        Shortened(*at.Get(attr::kLiteral), shape);
    if (!value.ok()) return composer_.Check(value.status());
    composer_.ReplaceKeepingName(
        at,
        composer_.Add(
            at.parent(), Opcode::kConstant, {},
            {Attributes(at.attributes()).Set(attr::kLiteral, *value), shape}),
        ShapeChange::kAllow);
  }

 private:
  int64_t Mapped(int64_t size) const {
    const auto found = sizes_.find(size);
    return found == sizes_.end() ? size : found->second;
  }

  Shape Mapped(const Shape& shape) const {
    if (!shape.is_tuple()) {
      DimensionVector sizes;
      for (const int64_t size : shape.dimensions())
        sizes.push_back(Mapped(size));
      return WithDimensions(shape, std::move(sizes));
    }
    std::vector<Shape> elements;
    for (const Shape& element : shape.tuple_shapes())
      elements.push_back(Mapped(element));
    return UncheckedTuple(std::move(elements));
  }

  // Returns the new value of an attribute that gives sizes within the first
  // operand.
  std::optional<AttributeValue> Fitted(Attribute attribute,
                                       Instruction at) const {
    if (at.operands().empty()) return std::nullopt;
    const auto bounds = at.operands()[0].shape().dimensions();
    const auto fit = [&](int64_t size, size_t dimension) {
      return dimension < bounds.size()
                 ? std::min(Mapped(size), bounds[dimension])
                 : size;
    };
    const AttributeValue& value = attribute.value();
    if (const auto* old = value.As<SliceRanges>()) {
      SliceRanges ranges = *old;
      for (size_t i = 0; i < std::min(ranges.size(), bounds.size()); ++i) {
        if (ranges[i].start < 0 || ranges[i].limit < ranges[i].start) continue;
        const int64_t length = fit(ranges[i].limit - ranges[i].start, i);
        ranges[i].start = std::min(ranges[i].start, bounds[i] - length);
        ranges[i].limit = ranges[i].start + length;
      }
      return ranges;
    }
    if (value.As<IntList>() && (attribute.id() == attr::kSliceSizes ||
                                attribute.id() == attr::kDynamicSliceSizes)) {
      IntList sizes = *value.As<IntList>();
      for (size_t i = 0; i < sizes.size(); ++i) sizes[i] = fit(sizes[i], i);
      return sizes;
    }
    if (value.As<int64_t>() && attribute.id() == attr::kK)
      return fit(*value.As<int64_t>(), bounds.size() - 1);
    return std::nullopt;
  }

  // Returns a shape that settles what the operands leave free, in a way that
  // suits them.
  Shape Declared(Instruction at) const {
    Shape wanted = Mapped(at.shape());
    if (!wanted.is_array() || at.operands().size() != 1) return wanted;
    const Shape& operand = at.operands()[0].shape();
    const IntList* places = at.Get(attr::kDimensions);
    if (at.opcode() == Opcode::kBroadcast && places != nullptr) {
      DimensionVector sizes(wanted.dimensions().begin(),
                            wanted.dimensions().end());
      for (int64_t i = 0; i < std::min(std::ssize(*places), operand.rank());
           ++i) {
        const auto place = static_cast<size_t>((*places)[i]);
        if (place < sizes.size()) sizes[place] = operand.dimensions()[i];
      }
      return WithDimensions(wanted, std::move(sizes));
    }
    const bool keeps_elements =
        at.opcode() == Opcode::kReshape ||
        (at.opcode() == Opcode::kBitcast &&
         operand.element_type() == wanted.element_type());
    const int64_t elements = ElementCount(operand).value_or(0);
    if (!keeps_elements || elements == 0) return wanted;
    return WithDimensions(wanted, Factored(elements, wanted.dimensions()));
  }

  Shape Inferred(Instruction at) const {
    std::vector<Shape> operands;
    for (const Instruction operand : at.operands())
      operands.push_back(operand.shape());
    const Attributes attributes(at.attributes());
    Shape declared = Declared(at);
    if (at.operands().empty()) return declared;
    // The sizes of a collective follow from its groups.
    return (IsCollective(at.opcode())
                ? InferShape(at.opcode(), operands, attributes)
                : InferShape(at.opcode(), operands, attributes, declared))
        .value_or(declared);
  }

  const SizeMap& sizes_;
  Composer& composer_;
};

}  // namespace

Shape WithDimensions(const Shape& array, DimensionVector dimensions) {
  if (!array.is_array()) return array;
  return UncheckedArray(array.element_type(), std::move(dimensions),
                        array.dynamic_dimensions(), array.layout());
}

void Resize(Module& module, const SizeMap& sizes, Composer& composer) {
  Resizer resizer(sizes, composer);
  for (const Computation computation : module.computations()) {
    for (const Instruction at : ListOf(computation.instructions())) {
      if (composer.status().ok()) resizer.Follow(at);
    }
  }
}

}  // namespace hlo::internal::reduce
