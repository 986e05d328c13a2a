#include "hlo/tests/fuzz/mutator.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/hlo.h"
#include "hlo/ide/symbols.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/internal/value_words.h"
#include "hlo/tests/editor/random_editor.h"
#include "hlo/tests/fuzz/families.h"

namespace hlo::test {
namespace {

using internal::Cat;
using Kind = SourceNode::Kind;

constexpr size_t kMostDonors = 256;
constexpr size_t kLongestDonor = 1024;

// The edges of integer types, and sizes whose products overflow them.
constexpr std::string_view kLargeNumbers[] = {
    "255",        "65536",      "2147483647",          "2147483648",
    "4294967296", "3037000500", "4611686018427387904", "9223372036854775807"};

// Each method is one way to change a module. It gives the new text, or nothing
// if the place that it picked does not suit.
class Mutation {
 public:
  Mutation(MappedModule& parsed, absl::Span<const MappedModule> donors,
           Dice& dice)
      : module_(parsed.module),
        map_(parsed.map),
        text_(map_.source().text()),
        donors_(donors),
        dice_(dice) {}

  // These change the text.

  std::string ChangeNumber() {
    const SourceRange range = AnyNumber();
    if (range.begin == range.end) return "";
    const std::string number = dice_.OneIn(4)
                                   ? Cat(dice_.OneOf(kLargeNumbers))
                                   : Cat(static_cast<int>(dice_.Below(10)) - 1);
    if (dice_.OneIn(2)) return With(range, number);
    // In all shapes alike, so that they still agree.
    const std::string old(map_.TextOf(range));
    return absl::StrReplaceAll(
        internal::ToAbsl(text_),
        {{"[" + old, "[" + number}, {"," + old + "]", "," + number + "]"}});
  }

  std::string ChangeListLength() {
    const SourceRange range = AnyNumber();
    if (range.begin == range.end) return "";
    if (text_[range.begin - 1] == ',' && dice_.OneIn(2))
      return With({range.begin - 1, range.end}, "");
    const bool is_listed = text_.find_first_of(",]}", range.end) == range.end &&
                           text_[range.begin - 1] != '=';
    return is_listed ? After(range, Cat(",", dice_.Below(4))) : "";
  }

  std::string ChangeType() {
    const Shape& shape = dice_.AnyInstruction(module_).shape();
    const ElementType type = dice_.OneOf(AllElementTypes());
    if (!shape.is_array() || !IsArrayType(type)) return "";
    return absl::StrReplaceAll(
        internal::ToAbsl(text_),
        {{Cat(ElementTypeName(shape.element_type()), "["),
          Cat(ElementTypeName(type), "[")}});
  }

  std::string ChangeShape() {
    const SourceNode* node = Any(map_, Kind::kShape);
    const SourceMap& donor = dice_.OneIn(2) ? map_ : dice_.OneOf(donors_).map;
    const SourceNode* other = Any(donor, Kind::kShape);
    if (node == nullptr || other == nullptr) return "";
    const std::string_view old = map_.TextOf(node->range());
    std::string shape(donor.TextOf(other->range()));
    if (dice_.OneIn(4)) shape = Cat("(", old, ", ", shape, ")");
    if (dice_.OneIn(2)) return With(node->range(), shape);
    return absl::StrReplaceAll(internal::ToAbsl(text_),
                               {{Cat(old, " "), shape + " "}});
  }

  // To one that takes these operands and attributes.
  std::string ChangeOpcode() {
    const SourceNode* node = Any(map_, Kind::kOpcode);
    const auto at = node ? node->parent()->instruction() : std::nullopt;
    if (!at || at->operands().empty()) return "";
    internal::AttributeSet written;
    for (const Attribute attribute : at->attributes())
      written.Insert(attribute.id());
    for (int tries = 0; tries < 32; ++tries) {
      const Opcode opcode = dice_.OneOf(AllOpcodes());
      const internal::AttributeSchema& schema = internal::SchemaOf(opcode);
      if (internal::InfoOf(opcode).arity.Allows(at->operands().size()) &&
          written.ContainsAll(schema.required()) &&
          schema.allowed().ContainsAll(written)) {
        return With(node->range(), OpcodeName(opcode));
      }
    }
    return "";
  }

  // An operand, a callee or a control predecessor.
  std::string ChangeUse() {
    const SourceNode* use = Any(map_, Kind::kUse);
    if (use == nullptr) return "";
    const std::string name = AnyName(use->range(), !use->instruction());
    if (name.empty()) return "";
    const auto user = use->parent()->kind() == Kind::kOperand
                          ? use->parent()->parent()->instruction()
                          : std::nullopt;
    const bool adds = user && dice_.OneIn(2) &&
                      internal::InfoOf(user->opcode()).arity.is_variadic;
    return adds ? After(use->range(), ", " + name) : With(use->range(), name);
  }

  // On an instruction or the header.
  std::string SetAttribute() {
    const SourceNode* owner =
        Any(map_, dice_.OneIn(6) ? Kind::kHeader : Kind::kInstruction);
    if (owner == nullptr) return "";
    const auto at = owner->instruction();
    const internal::AttributeUse use = dice_.OneOf(
        (at ? internal::SchemaOf(at->opcode()) : internal::ModuleSchema())
            .uses());
    const std::string value = AnyValue(AttributeKind(use.id), owner->range());
    if (value.empty() || use.presence == internal::Presence::kInParentheses)
      return "";
    const std::string text = Cat(AttributeName(use.id), "=", value);
    for (const SourceNode& part : owner->descendants()) {
      if (part.attribute() && part.attribute()->id() == use.id)
        return With(part.range(), text);
    }
    return After(owner->range(), ", " + text);
  }

  std::string DropAttribute() {
    const SourceNode* node = Any(map_, Kind::kAttribute);
    if (node == nullptr) return "";
    const auto at = node->parent()->instruction();
    if (at && node->attribute() &&
        internal::SchemaOf(at->opcode())
            .required()
            .Contains(node->attribute()->id())) {
      return "";
    }
    const size_t comma = text_.rfind(',', node->range().begin);
    if (comma == std::string_view::npos) return "";
    return With({static_cast<uint32_t>(comma), node->range().end}, "");
  }

  std::string AddComment() {
    if (map_.nodes().empty()) return "";
    return After(dice_.OneOf(map_.nodes()).range(),
                 dice_.OneIn(2) ? " /* c */" : " // c\n");
  }

  // These change the module, and what they leave alone keeps its spelling.

  std::string EditAtRandom() {
    return PrintedIf(RandomEditor(module_, dice_.Seed()).Edit().ok());
  }

  // Its first operand stands in for it.
  std::string DropInstruction() {
    const Instruction at = dice_.AnyInstruction(module_);
    Editor editor(module_);
    if (dice_.OneIn(4)) return PrintedIf(editor.RemoveDeadCode() > 0);
    return PrintedIf(
        (at.operands().empty()
             ? editor.Erase(at)
             : editor.Replace(at, at.operands()[0], ShapeChange::kAllow))
            .ok());
  }

  // With its callees, on operands of the shapes that it had.
  std::string SpliceInstruction() {
    const Module& donor = dice_.OneOf(donors_).module;
    const Instruction model = dice_.AnyInstruction(donor);
    if (model.operands().empty()) return "";
    InstructionList operands;
    for (const Instruction operand : model.operands()) {
      const absl::StatusOr<Instruction> value = ValueOf(operand.shape());
      if (!value.ok()) return "";
      operands.push_back(*value);
    }
    return PrintedIf(
        Importer(donor, module_).Import(model, module_.entry(), operands).ok());
  }

  // Has a new entry call the old one, fuse it, start it or branch to it.
  std::string Nest() {
    const Computation inner = module_.entry();
    Editor editor(module_);
    const absl::StatusOr<Computation> outer = editor.AddComputation();
    if (!outer.ok() || !editor.SetEntry(*outer).ok()) return "";
    InstructionList operands;
    for (const Instruction parameter : inner.parameters()) {
      const auto added = editor.AddParameter(*outer, parameter.shape());
      if (!added.ok()) return "";
      operands.push_back(*added);
    }
    return PrintedIf(AddCaller(inner, operands).ok());
  }

  std::string Restyle() {
    return Print(module_, {.print_operand_shape = dice_.OneIn(4),
                           .print_program_shape = dice_.OneIn(4),
                           .print_percent = dice_.OneIn(4),
                           .syntax_sugar_async_ops = dice_.OneIn(2)});
  }

 private:
  const SourceNode* Any(const SourceMap& map, Kind kind) {
    const SourceNode* found = nullptr;
    size_t count = 0;
    for (const SourceNode& node : map.nodes()) {
      if (node.kind() == kind && dice_.OneIn(++count)) found = &node;
    }
    return found;
  }

  // Digits in a shape or an attribute that are no part of a word. May be empty.
  SourceRange AnyNumber() {
    const SourceNode* node =
        Any(map_, dice_.OneIn(2) ? Kind::kShape : Kind::kAttribute);
    if (node == nullptr) return {};
    SourceRange found;
    size_t count = 0;
    for (uint32_t at = node->range().begin + 1; at < node->range().end; ++at) {
      const uint32_t begin = at;
      while (at < node->range().end && absl::ascii_isdigit(text_[at])) ++at;
      const char before = text_[begin - 1];
      const bool is_in_word =
          before == '.' || (absl::ascii_isalpha(before) && before != 'x');
      if (at > begin && !is_in_word && dice_.OneIn(++count))
        found = {begin, at};
    }
    return found;
  }

  std::string AnyName(SourceRange place, bool of_computation) {
    const auto names = of_computation
                           ? internal::ComputationsInScope(map_, place.begin)
                           : internal::InstructionsInScope(map_, place.begin);
    return names.empty() ? "" : Cat(map_.TextOf(dice_.OneOf(names)->range()));
  }

  std::string AnyValue(ValueKind kind, SourceRange place) {
    if (kind == ValueKind::kInt) return Cat(dice_.Below(4));
    if (kind == ValueKind::kComputation) return AnyName(place, true);
    if (kind == ValueKind::kComputationList ||
        kind == ValueKind::kInstructionList) {
      return Cat("{", AnyName(place, kind == ValueKind::kComputationList), "}");
    }
    const auto words = internal::WordsOf(kind);
    const bool is_braced = kind == ValueKind::kSharding ||
                           kind == ValueKind::kBoolList ||
                           kind == ValueKind::kPrecisionList;
    if (!words.empty() && !is_braced) return Cat(dice_.OneOf(words));
    for (int tries = 0; tries < 24; ++tries) {
      const SourceMap& donor = dice_.OneOf(donors_).map;
      const SourceNode* node = Any(donor, Kind::kAttribute);
      if (node == nullptr || !node->attribute() ||
          node->attribute()->value().kind() != kind) {
        continue;
      }
      const std::string_view text = donor.TextOf(node->range());
      return Cat(text.substr(text.find('=') + 1));
    }
    return "";
  }

  // One that the entry has, or else a new parameter.
  absl::StatusOr<Instruction> ValueOf(const Shape& shape) {
    std::optional<Instruction> found;
    size_t count = 0;
    for (const Instruction at : module_.entry().instructions()) {
      if (Compatible(at.shape(), shape) && dice_.OneIn(++count)) found = at;
    }
    if (found) return *found;
    return Editor(module_).AddParameter(module_.entry(), shape);
  }

  absl::StatusOr<Instruction> AddCaller(Computation callee,
                                        const InstructionList& operands) {
    const Shape& result = callee.root().shape();
    const auto add = [&](Opcode opcode, const InstructionList& inputs,
                         const Attributes& attributes, const Shape& shape) {
      return Editor(module_).AddInstruction(module_.entry(), opcode, inputs,
                                            {attributes, shape});
    };
    const Attributes calls = Attributes().Set(attr::kCalls, callee);
    switch (dice_.Below(4)) {
      case 0:
        return add(Opcode::kFusion, operands,
                   Attributes(calls).Set(attr::kKind, FusionKind::kLoop),
                   result);
      case 1: {
        const auto inputs = MakeTupleShape(callee.signature().parameters);
        const auto state = MakeTupleShape({inputs.value_or(Shape()), result});
        const auto start =
            add(Opcode::kAsyncStart, operands, calls, state.value_or(Shape()));
        return start.ok() ? add(Opcode::kAsyncDone, {*start}, {}, result)
                          : start;
      }
      case 2:
        if (const auto flag = ValueOf(*ParseShape("pred[]"));
            flag.ok() && operands.size() == 1) {
          return add(Opcode::kConditional, {*flag, operands[0], operands[0]},
                     Attributes()
                         .Set(attr::kTrueComputation, callee)
                         .Set(attr::kFalseComputation, callee),
                     result);
        }
        [[fallthrough]];
      default:
        return add(Opcode::kCall, operands,
                   Attributes().Set(attr::kToApply, callee), result);
    }
  }

  std::string With(SourceRange range, std::string_view text) const {
    return Cat(text_.substr(0, range.begin), text, text_.substr(range.end));
  }
  std::string After(SourceRange range, std::string_view text) const {
    return With({range.end, range.end}, text);
  }
  std::string PrintedIf(bool is_done) const {
    return is_done ? PrintMinimal(module_, map_).value_or("") : "";
  }

  Module& module_;
  const SourceMap& map_;
  const std::string_view text_;
  const absl::Span<const MappedModule> donors_;
  Dice& dice_;
};

// Each is picked as often as it is listed.
constexpr std::string (Mutation::* kMutations[])() = {
    &Mutation::ChangeNumber,
    &Mutation::ChangeNumber,
    &Mutation::ChangeNumber,
    &Mutation::ChangeListLength,
    &Mutation::ChangeType,
    &Mutation::ChangeShape,
    &Mutation::ChangeShape,
    &Mutation::ChangeOpcode,
    &Mutation::ChangeOpcode,
    &Mutation::ChangeUse,
    &Mutation::ChangeUse,
    &Mutation::SetAttribute,
    &Mutation::SetAttribute,
    &Mutation::SetAttribute,
    &Mutation::DropAttribute,
    &Mutation::AddComment,
    &Mutation::EditAtRandom,
    &Mutation::DropInstruction,
    &Mutation::DropInstruction,
    &Mutation::SpliceInstruction,
    &Mutation::Nest,
    &Mutation::Restyle,
};

}  // namespace

std::optional<std::string> Mutator::Mutate(std::string_view text,
                                           uint64_t seed) {
  absl::StatusOr<MappedModule> parsed = ParseModuleWithMap(text);
  if (!parsed.ok() || IsVast(parsed->module)) return std::nullopt;
  Dice dice(seed);
  const bool is_full = donors_.size() == kMostDonors;
  if (donors_.empty() ||
      ((!is_full || dice.OneIn(4)) && text.size() <= kLongestDonor &&
       Verify(parsed->module, {.max_errors = 1}).ok())) {
    if (is_full) donors_.erase(donors_.begin());
    donors_.push_back(*ParseModuleWithMap(text));
  }
  Mutation mutation(*parsed, donors_, dice);
  for (int tries = 0; tries < 16; ++tries) {
    std::string mutant = (mutation.*dice.OneOf(kMutations))();
    if (!mutant.empty() && mutant != text) return mutant;
  }
  return std::nullopt;
}

std::string_view Mutator::AnyDonor(uint64_t seed) const {
  if (donors_.empty()) return "";
  return Dice(seed).OneOf(donors_).map.source().text();
}

}  // namespace hlo::test
