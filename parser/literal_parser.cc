// value ::= '(' [value {',' value}] ')' | array | element
// array ::= '{' '...' '}' | '{' {array | element | ','} '}'

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/literal.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/element_parser.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/internal/value_parser.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

bool Take(absl::StatusOr<Literal> made, Reader& reader, const char* start,
          Literal& literal) {
  if (!made.ok()) {
    return reader.Fail(kMalformedLiteral, reader.TextFrom(start),
                       ToStd(made.status().message()));
  }
  literal = *std::move(made);
  return true;
}

// Nested braces, without recursion: the rank has no limit.
class DenseArrayParser {
 public:
  DenseArrayParser(Reader& reader, const Shape& shape, ElementParser& elements)
      : reader_(reader), shape_(shape), elements_(elements) {}

  bool ReadAll() {
    elements_.Expect(shape_);
    if (!OpenRow()) return false;
    while (!rows_.empty()) {
      while (reader_.TryConsume(',')) {
      }
      if (!(reader_.At('}') ? CloseRow() : ReadItem())) return false;
    }
    return true;
  }

 private:
  struct Row {
    const char* start;
    int64_t count;
  };

  int64_t RowSize() const { return shape_.dimensions()[rows_.size() - 1]; }

  bool OpenRow() {
    rows_.push_back({reader_.cursor(), 0});
    return reader_.At('{')
               ? reader_.TryConsume('{')
               : reader_.Expected(Cat("'{' for dimension ", rows_.size() - 1,
                                      " of ", shape_.ToStringWithoutLayout()));
  }

  bool CloseRow() {
    reader_.TryConsume('}');
    const Row row = rows_.back();
    if (row.count != RowSize()) {
      return reader_.Fail(
          kMalformedLiteral, reader_.TextFrom(row.start),
          Cat("dimension ", rows_.size() - 1, " of ",
              shape_.ToStringWithoutLayout(), " needs ",
              Counted(RowSize(), "element"), ", but this has ", row.count));
    }
    rows_.pop_back();
    return true;
  }

  bool ReadItem() {
    if (std::ssize(rows_) < shape_.rank()) {
      ++rows_.back().count;
      return OpenRow();
    }
    if (shape_.element_type() == ElementType::kPred && AtPackedRow()) {
      return ReadPackedRow();
    }
    const int64_t usual = elements_.ReadUsualElements();
    rows_.back().count += std::max<int64_t>(usual, 1);
    return usual > 0 || elements_.ReadElement();
  }

  bool AtPackedRow() const {
    if (rows_.back().count != 0 || RowSize() < 2) return false;
    Lexer ahead = reader_;
    const std::string_view digits = ahead.Next().text;
    return std::ssize(digits) == RowSize() && ahead.At('}') &&
           digits.find_first_not_of("01") == std::string_view::npos;
  }

  bool ReadPackedRow() {
    const std::string_view digits = reader_.Next().text;
    for (const char digit : digits) elements_.Append(digit - '0');
    rows_.back().count = RowSize();
    return reader_.Tolerate(kOldSyntax, digits,
                            "predicates without commas are from 2017 to 2018; "
                            "read as one element a digit");
  }

  Reader& reader_;
  const Shape& shape_;
  ElementParser& elements_;
  absl::InlinedVector<Row, 6> rows_;
};

// `{[0, 4]: 1.5, [3, 1]: -2}`, or `{2: 7}` at rank 1.
bool ReadSparseArray(Reader& reader, const Shape& shape, Literal& literal) {
  const char* start = reader.cursor();
  ElementParser elements(reader, shape.element_type());
  IntList indices;
  const auto read_number = [&] {
    return reader.ReadInt(indices.emplace_back());
  };
  return reader.ReadList(
             '{', '}',
             [&] {
               const char* index_start = reader.cursor();
               const auto before = std::ssize(indices);
               return (reader.At('[') ? reader.ReadList('[', ']', read_number)
                                      : read_number()) &&
                      (std::ssize(indices) - before == shape.rank() ||
                       reader.Fail(kMalformedLiteral,
                                   reader.TextFrom(index_start),
                                   Cat("an index needs ",
                                       Counted(shape.rank(), "number")))) &&
                      reader.Expect(':') && elements.ReadElement();
             }) &&
         Take(Literal::Sparse(shape, std::move(indices), elements.TakeBytes()),
              reader, start, literal);
}

bool ReadAbbreviatedArray(Reader& reader, const Shape& shape,
                          Literal& literal) {
  const char* start = reader.cursor();
  ElementParser elements(reader, shape.element_type());
  if (!elements.ReadElement() ||
      !Take(Literal::Abbreviated(shape, elements.TakeBytes(),
                                 reader.spare_bytes()),
            reader, start, literal)) {
    return false;
  }
  reader.spare_bytes() -= literal.bytes().size();
  if (literal.size() > 1 && literal.ElementAsDouble(0) != 0) {
    reader.Warn(kMalformedLiteral, reader.TextFrom(start),
                "one value without braces is only the first element of an "
                "array; the others are zero");
  }
  return true;
}

bool ReadArrayValue(Reader& reader, const Shape& shape, Literal& literal) {
  const char* start = reader.cursor();
  if (!shape.is_array() || shape.is_unbounded()) {
    return reader.Fail(kMalformedLiteral, reader.Peek().text,
                       Cat("there is no constant of ", shape.ToString()));
  }
  if (shape.layout().format == LayoutFormat::kSparse) {
    return ReadSparseArray(reader, shape, literal);
  }
  if (shape.rank() > 0 && !reader.At('{') && !IsComplex(shape.element_type())) {
    return ReadAbbreviatedArray(reader, shape, literal);
  }
  ElementParser elements(reader, shape.element_type());
  return (shape.rank() == 0
              ? elements.ReadElement()
              : DenseArrayParser(reader, shape, elements).ReadAll()) &&
         Take(Literal::FromBytes(shape, elements.TakeBytes()), reader, start,
              literal);
}

bool ReadTuple(Reader& reader, const Shape& shape, Literal& literal) {
  const char* start = reader.cursor();
  std::vector<Literal> elements;
  if (!reader.Expect('(', "to begin the tuple")) return false;
  for (const Shape& element : shape.tuple_shapes()) {
    if ((!elements.empty() && !reader.Expect(',', "and the next element")) ||
        !ReadConstant(reader, element, elements.emplace_back())) {
      return false;
    }
  }
  return reader.Expect(')', "to end the tuple") &&
         Take(Literal::Tuple(std::move(elements)), reader, start, literal);
}

bool AtRepeatedShape(const Shape& shape, Lexer ahead) {
  if (!shape.is_tuple()) return !ahead.At('(') && AtShape(ahead);
  // A tuple's shape, unlike its value, is followed by another parenthesis.
  const char* end =
      ahead.At('(') ? SkipBrackets(ahead.cursor(), ')', ahead.end()) : nullptr;
  if (end == nullptr) return false;
  ahead.AdvanceTo(end);
  return ahead.At('(');
}

bool SkipRepeatedShape(Reader& reader, const Shape& shape) {
  const char* start = reader.cursor();
  Shape repeated;
  if (!(shape.is_tuple() ? Read(reader, repeated)
                         : ReadArrayWithoutLayout(reader, repeated))) {
    return false;
  }
  const std::string_view text = reader.TextFrom(start);
  if (!Compatible(repeated, shape)) {
    return reader.Fail(kWrittenShapeMismatch, text,
                       Cat("the constant is ", shape.ToStringWithoutLayout()));
  }
  // Sparse literals never lost their shape, and have a warning of their own.
  return shape.layout().format == LayoutFormat::kSparse ||
         reader.Tolerate(kOldSyntax, text,
                         "a literal that repeats its shape is from 2017 to "
                         "2018; the repeat is dropped");
}

// In `f32[2]{0} {1, 2}` the first braces are a layout; in `f32[2] {1, 2}`, not.
bool ReadShapeBeforeValue(Reader& reader, Shape& shape) {
  return reader.Try([&] {
    return Read(reader, shape) && (shape.rank() == 0 || reader.At('{'));
  }) || ReadArrayWithoutLayout(reader, shape);
}

}  // namespace

bool ReadConstant(Reader& reader, const Shape& shape, Literal& literal) {
  if (AtRepeatedShape(shape, reader) && !SkipRepeatedShape(reader, shape)) {
    return false;
  }
  Lexer ahead = reader;
  // XLA writes `{...}` for a tuple or a scalar too, but cannot read that.
  if (ahead.TryConsume('{') && ahead.TryConsume("...") &&
      (shape.rank() > 0 || !reader.strict())) {
    reader.AdvanceTo(ahead.previous_end());
    literal = Literal::Unknown(shape);
    return reader.Expect('}');
  }
  return shape.is_tuple() ? ReadTuple(reader, shape, literal)
                          : ReadArrayValue(reader, shape, literal);
}

bool Read(Reader& reader, Literal& literal) {
  if (!reader.At('(')) {
    Shape shape;
    return ReadShapeBeforeValue(reader, shape) &&
           ReadConstant(reader, shape, literal);
  }
  const char* start = reader.cursor();
  std::vector<Literal> elements;
  return reader.Nested(Shape::kMaxDepth, [&] {
    return reader.ReadList(
        '(', ')', [&] { return Read(reader, elements.emplace_back()); });
  }) && Take(Literal::Tuple(std::move(elements)), reader, start, literal);
}

}  // namespace hlo::internal
