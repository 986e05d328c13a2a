// The recursive-descent parser of MLIR. It resolves the names of values, and
// leaves symbols and the locations of operations, which may be defined later.

#ifndef HLO_STABLEHLO_INTERNAL_PARSER_H_
#define HLO_STABLEHLO_INTERNAL_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/base/internal/arena.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/shape/shape.h"
#include "hlo/stablehlo/internal/lexer.h"
#include "hlo/stablehlo/internal/operations.h"
#include "hlo/stablehlo/internal/syntax.h"

namespace hlo::internal::stablehlo {

// Regions, attributes and types may each nest so deep.
inline constexpr size_t kMostNesting = 100;

inline constexpr const char* kVhloAdvice =
    "this is VHLO, the versioned form in which StableHLO is stored; "
    "`stablehlo-opt "
    "--vhlo-to-version=target=current --vhlo-legalize-to-stablehlo` gives "
    "StableHLO";

// The operations at the top of a text that make one module.
struct Unit {
  // This is null for functions or loose operations with no module around them.
  const Operation* module = nullptr;
  std::vector<const Operation*> operations;
  // Loose operations use these, and do not define them.
  std::vector<ValueId> missing_values;
  // The text ends inside it, and only whole operations were kept.
  bool is_cut_short = false;
};

class Parser {
 public:
  Parser(Faults& faults, bool is_partial);

  // Reads up to the end of the next module, and of the aliases after it. What
  // it returns, and the answers below, hold until the next call.
  std::optional<Unit> ParseUnit();

  const Value& value(ValueId id) const { return values_[id]; }
  size_t value_count() const { return values_.size(); }
  const Location* LocationOf(std::string_view text);
  // Returns the hexadecimal digits of a `dense_resource`, if the text has them.
  std::optional<std::string_view> ResourceNamed(std::string_view name) const;

 private:
  using Types = absl::InlinedVector<const Shape*, 4>;

  // An operand as written, such as `%0#1`.
  struct Use {
    std::string_view text;
    std::string_view name;
    int64_t index = 0;
  };

  struct Argument {
    std::string_view name;
    const Shape* type = nullptr;
    const Node* attributes = nullptr;
    std::string_view location;
  };

  // An operation while it is being read.
  struct Pending {
    Operation operation;
    // Each name stands for so many results.
    absl::InlinedVector<std::pair<std::string_view, uint32_t>, 2> names;
    size_t named_count = 0;
    absl::InlinedVector<Use, 4> uses;
    absl::InlinedVector<Entry, 8> attributes;
    absl::InlinedVector<Region, 2> regions;
    Types operand_types;
    Types result_types;
  };

  // The results that have one name.
  struct Definition {
    ValueId first;
    uint32_t count;
    uint32_t depth;
    // It is in scope while the region of this number is open.
    uint32_t region;
  };

  struct OpenRegion {
    uint32_t number;
    std::vector<ValueId> captures;
  };

  // Counts one level of attributes, types or locations while it lasts.
  class Nesting {
   public:
    explicit Nesting(Parser& parser, size_t limit = kMostNesting);
    ~Nesting() { --parser_.nesting_; }

   private:
    Parser& parser_;
  };

  // unit_parser.cc
  bool EndsUnit(const Unit& unit);
  void ParseAlias();
  void ParseResources();

  // operation_parser.cc
  const Operation* ParseOperation();
  void ParseResultNames(Pending& pending);
  void ParseForm(Pending& pending, bool is_generic);
  void ParseGenericForm(Pending& pending);
  void ParseAttributesOf(Pending& pending);
  void AddAttribute(Entry entry, Pending& pending);
  const Operation* Complete(Pending& pending);
  Use ParseUse();
  Argument ParseArgument();
  std::vector<Argument> ParseArguments();
  Region ParseRegion(std::vector<Argument> arguments);
  void ParseOperations(std::vector<const Operation*>& operations);
  std::string_view SkipLocation();

  // disguises.cc
  void MakeStatic(Pending& pending);
  void UnwrapCustomCall(Pending& pending);

  // values.cc
  ValueId NewValue(const Shape* type, std::string_view text = {},
                   std::string_view location = {});
  const Definition* Lookup(std::string_view name);
  void Define(std::string_view name, ValueId first, uint32_t count);
  ValueId MissingValue(const Use& use, const Shape* type);
  ValueId Resolve(const Use& use, const Shape* type);
  absl::Span<const ValueId> CloseRegion();

  // custom_forms.cc
  void ParseCustomForm(Pending& pending);
  void ParseUsualForm(Pending& pending);
  void ParseUsualItem(Pending& pending, size_t& unnamed_count);
  void ParseTypesOf(Pending& pending);
  void ParseSymbolName(Pending& pending);
  void ParseFunction(Pending& pending);
  void ParseConstant(Pending& pending);
  void ParseWhile(Pending& pending);
  void ParseReduce(Pending& pending);
  Region ParseReducer();
  Region ReducerApplying(std::string_view name, const Pending& reduce);

  // attribute_parser.cc
  const Node* ParseValue();
  const Node* ParseSharedValue();
  Node ParseNode();
  Node ParseNumber();
  Node ParseList();
  Node ParseEntries(Node::Kind kind, char close);
  Node ParseAngled();
  Node ParseHashed();
  Node ParseWorded();
  std::string_view ParseString();
  std::string_view ParseSymbol();
  Node ListOf(absl::Span<const Entry> items);

  // type_parser.cc
  const Shape* ParseType();
  absl::StatusOr<Shape> ParseNewType();
  absl::StatusOr<Shape> ParseTensor();
  absl::StatusOr<Shape> ParseDialectType();
  std::optional<ElementType> ParseElementType();
  void ApplyBounds(DimensionVector& sizes, DynamicDimensions& dynamic);
  void ParseTypeList(Types& types);
  void ParseFunctionType(Types& operands, Types& results);
  const Shape* TupleOf(absl::Span<const Shape* const> types);
  const Shape* Keep(absl::StatusOr<Shape> shape, const char* start);

  // location_parser.cc
  Location ParseLocation();
  Location ParsePlace(std::string_view file);
  Location ParseCallSite();
  Location ParseFused();

  Faults& faults_;
  Lexer lexer_;
  const bool is_partial_;
  // These are places in the text.
  const char* unit_start_;
  const char* last_used_alias_;
  bool is_cut_short_ = false;
  bool lacks_locations_ = false;
  size_t nesting_ = 0;
  size_t list_depth_ = 0;
  Arena arena_;

  std::vector<Value> values_;
  SpellingMap<Definition> definitions_;
  // The first stands for the top of the text.
  std::vector<OpenRegion> open_regions_ = {{0}};
  uint32_t region_count_ = 0;
  bool is_in_function_ = false;
  // So many of the open regions are of a module or a function.
  size_t symbol_depth_ = 0;
  std::vector<ValueId> missing_values_;

  // Each distinct spelling is parsed once.
  std::deque<Shape> shapes_;
  SpellingMap<const Shape*> types_;
  SpellingMap<const Node*> shared_values_;
  SpellingMap<const OperationInfo*> infos_;
  SpellingMap<const Location*> locations_;

  // These are by name, with the `#` or `!`.
  absl::flat_hash_map<std::string_view, const Node*> aliases_;
  absl::flat_hash_map<std::string_view, const Location*> location_aliases_;
  absl::flat_hash_map<std::string_view, std::string_view> resources_;
};

// Returns the type that MLIR spells so, such as `ui8` or `f8E4M3FN`.
std::optional<ElementType> ElementTypeSpelt(std::string_view word);

}  // namespace hlo::internal::stablehlo

#endif  // HLO_STABLEHLO_INTERNAL_PARSER_H_
