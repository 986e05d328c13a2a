// A module's functions, their arguments and results, and its header.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/names.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/translator.h"

namespace hlo::internal::stablehlo {
namespace {

const Node* AttributeOf(const Operation& operation, std::string_view name) {
  return Dictionary(operation.attributes).Take(name);
}

std::string_view SymbolOf(const Operation& operation) {
  const Node* name = AttributeOf(operation, "sym_name");
  return name == nullptr ? "" : name->value;
}

// The generic form gives a function with no body an empty region.
bool HasBody(const Operation& function) {
  return !function.regions.empty() && !function.regions[0].operations.empty();
}

void AddSymbolsIn(absl::Span<const Operation* const> operations,
                  std::vector<const Node*>& symbols) {
  for (const Operation* operation : operations) {
    for (const Region& region : operation->regions)
      AddSymbolsIn(region.operations, symbols);
    for (const auto& [key, node] : operation->attributes) {
      if (key == "callee" || key == "decomposition") symbols.push_back(node);
      if (key != "called_computations") continue;
      for (const Entry& item : node->items) symbols.push_back(item.node);
    }
  }
}

Dictionary AttributesAt(const Node* list, size_t index) {
  return Dictionary(list != nullptr && index < list->items.size()
                        ? list->items[index].node->items
                        : absl::Span<const Entry>());
}

// PyTorch writes `{alias = {kind = ..., parameter_number = ..., ...},
// output_index = ...}`.
Alias AliasOf(const Node& node, Faults& faults) {
  Dictionary outer(node.items);
  const Node* inner = outer.Take("alias");
  Dictionary fields(inner == nullptr ? node.items : inner->items);
  Alias alias;
  if (const Node* index = outer.Take("output_index"))
    alias.output_index = IntegersOf(*index, faults);
  if (const Node* number = fields.Take("parameter_number"))
    alias.operand = IntegerOf(*number, faults);
  if (const Node* index = fields.Take("parameter_index"))
    alias.operand_index = IntegersOf(*index, faults);
  if (const Node* kind = fields.Take("kind"))
    alias.must_alias = kind->value == "must_alias";
  return alias;
}

}  // namespace

std::optional<Module> Translator::Translate(const Unit& unit,
                                            const Source& source,
                                            const Source& text) && {
  module_->source = source;
  module_->parsed_text = text;
  module_->is_translated = true;
  module_->lacks_instructions = unit.is_cut_short;
  const bool has_module =
      unit.module != nullptr && !unit.module->regions.empty();
  const absl::Span<const Operation* const> all =
      has_module ? unit.module->regions[0].operations : unit.operations;
  std::vector<const Operation*> loose;
  ListSymbols(all, loose);
  may_lack_functions_ = unit.is_cut_short || unit.module == nullptr;
  entry_ = loose.empty() ? ChooseEntry(all) : nullptr;
  const Place start = {(unit.module != nullptr ? unit.module : all[0])->text};
  place_ = start;
  module_->range = faults_.RangeOf(place_.text);
  if (!loose.empty() && unit.module != nullptr)
    faults_.Fail(DiagnosticCode::kSyntax, loose[0]->text,
                 "a module may hold only functions and meshes");
  if (loose.empty() && entry_ == nullptr)
    faults_.Fail(DiagnosticCode::kNotHlo, place_.text,
                 "there is no function with a body here");
  LowerCalleesOf(all);
  if (!faults_.ok()) return std::nullopt;
  const auto lower_loose = [&] {
    for (const ValueId id : unit.missing_values) {
      MoveTo(parser_.value(id).text, "");
      Bind(id, EmitParameter(*parser_.value(id).type, ""));
    }
    const Instructions results = LowerOperations(loose);
    return results.size() == 1 ? results[0] : EmitTuple(results);
  };
  module_->entry = &Access::Record(
      entry_ != nullptr ? *functions_.at(SymbolOf(*entry_)).computation
                        : InComputation("main", lower_loose));
  place_ = start;
  LowerHeader(unit.module);
  if (entry_ == nullptr || SymbolOf(*entry_) != "main") WarnOfUncalled();
  if (unit.is_cut_short)
    faults_.Warn(DiagnosticCode::kUnexpectedEnd, place_.text,
                 "this is cut short, and only its whole operations are read");
  return faults_.ok() ? std::optional(Access::Own(std::move(module_)))
                      : std::nullopt;
}

void Translator::ListSymbols(absl::Span<const Operation* const> operations,
                             std::vector<const Operation*>& loose) {
  for (const Operation* operation : operations) {
    if (HasSyntax(*operation, Syntax::kMesh)) {
      if (const Node* mesh = AttributeOf(*operation, "mesh"))
        meshes_.Add(SymbolOf(*operation), *mesh, faults_);
    } else if (!HasSyntax(*operation, Syntax::kFunction)) {
      loose.push_back(operation);
    } else if (!functions_.emplace(SymbolOf(*operation), Function{operation})
                    .second) {
      faults_.Fail(
          DiagnosticCode::kRedefinition, operation->text,
          Cat("there is already a function ", Quoted(SymbolOf(*operation))));
    }
  }
}

// Without a `main`, it is the first that nothing calls.
const Operation* Translator::ChooseEntry(
    absl::Span<const Operation* const> operations) const {
  if (const auto main = functions_.find("main");
      main != functions_.end() && HasBody(*main->second.operation))
    return main->second.operation;
  std::vector<const Node*> symbols;
  AddSymbolsIn(operations, symbols);
  absl::flat_hash_set<std::string_view> called;
  for (const Node* symbol : symbols) called.insert(symbol->value);
  const Operation* entry = nullptr;
  for (const Operation* each : std::views::reverse(operations)) {
    if (HasSyntax(*each, Syntax::kFunction) && HasBody(*each) &&
        (entry == nullptr || !called.contains(SymbolOf(*each))))
      entry = each;
  }
  return entry;
}

// With no `main` the text may have lost its start, and what nothing calls may
// well have run.
void Translator::WarnOfUncalled() {
  const auto count = std::ranges::count_if(
      std::views::values(functions_), [this](const Function& function) {
        return function.computation && !function.is_called &&
               function.operation != entry_;
      });
  module_->lacks_instructions |=
      count > 0 || (entry_ == nullptr && !functions_.empty());
  if (count == 0) return;
  faults_.Warn(DiagnosticCode::kIgnoredText,
               entry_ == nullptr ? place_.text : entry_->text,
               Cat("there is no function 'main', so this is taken for the "
                   "entry, and figures leave out ",
                   Counted(count, "function"), " that nothing calls"));
}

// HLO wants callees first. A function waits on the stack until its own are
// lowered.
void Translator::LowerCalleesOf(absl::Span<const Operation* const> operations) {
  std::vector<Function*> stack;
  for (const Operation* operation : std::views::reverse(operations)) {
    if (HasSyntax(*operation, Syntax::kFunction) && HasBody(*operation))
      stack.push_back(&functions_.at(SymbolOf(*operation)));
  }
  while (!stack.empty() && faults_.ok()) {
    Function& function = *stack.back();
    if (std::exchange(function.is_begun, true)) {
      if (!function.computation)
        function.computation = LowerFunction(*function.operation);
      stack.pop_back();
      continue;
    }
    std::vector<const Node*> symbols;
    AddSymbolsIn(function.operation->regions[0].operations, symbols);
    for (const Node* symbol : std::views::reverse(symbols)) {
      const auto callee = functions_.find(symbol->value);
      if (callee == functions_.end() || !HasBody(*callee->second.operation) ||
          callee->second.computation)
        continue;
      if (callee->second.is_begun)
        faults_.Fail(DiagnosticCode::kCannotConvert, symbol->text,
                     "this call is recursive, and HLO has no recursion");
      stack.push_back(&callee->second);
    }
  }
}

std::optional<Computation> Translator::FunctionNamed(const Node& symbol) {
  const auto found = functions_.find(symbol.value);
  if (found != functions_.end()) {
    found->second.is_called = true;
    return found->second.computation;
  }
  if (!may_lack_functions_)
    faults_.Fail(DiagnosticCode::kUndefinedName, symbol.text,
                 Cat("there is no function ", Quoted(symbol.value)));
  return std::nullopt;
}

Computation Translator::LowerFunction(const Operation& function) {
  const Region& body = function.regions[0];
  const bool is_entry = &function == entry_;
  Dictionary attributes(function.attributes);
  const Node* type = attributes.Take("function_type");
  const Node* of_arguments = attributes.Take("arg_attrs");
  const Node* of_results = attributes.Take("res_attrs");
  attributes.Take("sym_name");
  attributes.WarnOfRest(faults_);
  MoveTo(function.text, "");
  const Operation& last = *body.operations.back();
  const bool is_whole = HasSyntax(last, Syntax::kReturn);
  const absl::Span<const Shape> results =
      type == nullptr || type->type == nullptr ? absl::Span<const Shape>()
                                               : type->type->tuple_shapes();
  const auto type_of = [this](ValueId id) -> const Shape& {
    return *parser_.value(id).type;
  };
  if (is_whole ? !std::ranges::equal(last.operands, results, {}, type_of)
               : !module_->lacks_instructions)
    faults_.Fail(
        DiagnosticCode::kResultShape, last.text,
        "a function must end in a return of the types that it declares");
  return InComputation(SymbolOf(function), [&] {
    for (size_t i = 0; i < body.arguments.size(); ++i) {
      Dictionary of_argument = AttributesAt(of_arguments, i);
      LowerArgument(body.arguments[i], of_argument, is_entry);
      if (is_entry && is_whole)
        TakeDonation(static_cast<int64_t>(i), of_argument, results.size());
      // No result is left for an argument to be donated to.
      if (!is_whole) of_argument.Take("tf.aliasing_output", "jax.buffer_donor");
      of_argument.WarnOfRest(faults_);
    }
    return LowerResults(LowerOperations(body.operations),
                        is_whole ? of_results : nullptr, is_entry);
  });
}

void Translator::LowerArgument(ValueId id, Dictionary& attributes,
                               bool is_entry) {
  const Value& argument = parser_.value(id);
  const Location* location = parser_.LocationOf(argument.location);
  const Node* old_name = attributes.Take("jax.arg_info");
  const std::string_view name = old_name != nullptr   ? old_name->value
                                : location != nullptr ? location->op_name
                                                      : "";
  place_ = {argument.text, old_name != nullptr && is_entry
                               ? metadata_.Named(name)
                               : metadata_.Of(location)};
  std::vector<Attribute> kept;
  TakeAnnotations(attributes, /*is_tuple=*/false, kept);
  if (const Node* same = attributes.Take("mhlo.is_same_data_across_replicas",
                                         "mhlo.parameter_replication")) {
    const IntList flags = same->kind == Node::Kind::kList
                              ? IntegersOf(*same, faults_)
                              : IntList(argument.type->leaf_count(),
                                        FlagOf(*same, faults_) ? 1 : 0);
    kept.push_back(MakeAttribute(attr::kParameterReplication,
                                 BoolList(flags.begin(), flags.end())));
  }
  const Shape placed = PlacedShape(*argument.type, attributes);
  if (is_entry) entry_layout_.parameters.push_back(placed);
  Bind(id,
       EmitParameter(is_entry ? placed : *argument.type,
                     is_entry && !name.empty() ? name : argument.text.substr(1),
                     std::move(kept)));
}

void Translator::TakeDonation(int64_t parameter, Dictionary& attributes,
                              size_t result_count) {
  if (const Node* donor = attributes.Take("jax.buffer_donor");
      donor != nullptr && FlagOf(*donor, faults_))
    donors_.push_back({parameter});
  if (const Node* output = attributes.Take("tf.aliasing_output"))
    aliases_.aliases.push_back(
        {result_count == 1 ? IntList() : IntegersOf(*output, faults_),
         parameter});
}

// A result's sharding goes on an instruction of its own, as the value may have
// another.
Instruction Translator::LowerResults(Instructions results,
                                     const Node* attributes, bool is_entry) {
  std::vector<Shape> placed;
  for (size_t i = 0; i < results.size(); ++i) {
    Dictionary of_result = AttributesAt(attributes, i);
    placed.push_back(PlacedShape(results[i].shape(), of_result));
    std::vector<Attribute> kept;
    TakeAnnotations(of_result, /*is_tuple=*/false, kept);
    of_result.WarnOfRest(faults_);
    if (kept.empty()) continue;
    kept.push_back(
        MakeAttribute(attr::kCustomCallTarget, std::string("Sharding")));
    results[i] =
        Emit(Opcode::kCustomCall, results[i].shape(), {results[i]}, kept);
  }
  if (is_entry)
    entry_layout_.result =
        placed.size() == 1 ? placed[0] : Checked(MakeTupleShape(placed));
  return results.size() == 1 ? results[0] : EmitTuple(results);
}

void Translator::LowerHeader(const Operation* module) {
  Dictionary attributes(module == nullptr ? absl::Span<const Entry>()
                                          : module->attributes);
  const Node* name = attributes.Take("sym_name");
  module_->name = module_->arena.CopyText(
      SanitizeName(name == nullptr ? module_->entry->name : name->value));
  std::vector<Attribute>& header = module_->attributes;
  if (const Node* aliases = attributes.Take("mhlo.input_output_alias")) {
    for (const Entry& item : aliases->items)
      aliases_.aliases.push_back(AliasOf(*item.node, faults_));
  }
  if (!aliases_.aliases.empty())
    header.push_back(MakeAttribute(attr::kInputOutputAlias, aliases_));
  if (!donors_.empty())
    header.push_back(MakeAttribute(attr::kBufferDonor, donors_));
  if (entry_ != nullptr)
    header.push_back(
        MakeAttribute(attr::kEntryComputationLayout, entry_layout_));
  for (const auto& [key, id] :
       {std::pair("mhlo.num_replicas", attr::kReplicaCount),
        std::pair("mhlo.num_partitions", attr::kNumPartitions)}) {
    const Node* count = attributes.Take(key);
    if (count != nullptr && IntegerOf(*count, faults_) > 1)
      header.push_back(MakeAttribute(id, IntegerOf(*count, faults_)));
  }
  FrontendAttributes frontend = meshes_.AsFrontendAttributes();
  TakeFrontendAttributes(attributes, frontend);
  if (!frontend.empty())
    header.push_back(MakeAttribute(attr::kFrontendAttributes, frontend));
  attributes.WarnOfRest(faults_);
}

}  // namespace hlo::internal::stablehlo
