// Literals, on one line.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/ir/internal/float_codec.h"
#include "hlo/ir/literal.h"
#include "hlo/printer/internal/text_buffer.h"
#include "hlo/printer/internal/value_printer.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

constexpr std::string_view kLeftOut = "{...}";

// Prints the elements of one array, in order.
class ElementPrinter {
 public:
  ElementPrinter(const Literal& literal, TextBuffer& out)
      : out_(out),
        next_(literal.bytes().data()),
        is_scalar_(literal.shape().rank() == 0),
        is_complex_(IsComplex(literal.shape().element_type())),
        type_(is_complex_ ? ComplexComponentType(literal.shape().element_type())
                          : literal.shape().element_type()),
        width_(ByteWidth(type_)) {
    if (IsFloating(type_)) codec_.emplace(type_);
  }

  void PrintNext() {
    if (!is_complex_) return PrintNextNumber();
    out_ << '(';
    PrintNextNumber();
    out_ << ", ";
    PrintNextNumber();
    out_ << ')';
  }

 private:
  void PrintNextNumber() {
    const uint64_t bits = LoadBits(next_, width_);
    next_ += width_;
    if (codec_) {
      PrintFloat(*codec_, bits);
    } else if (type_ == ElementType::kPred && is_scalar_) {
      out_ << (bits != 0 ? "true" : "false");
    } else if (IsSignedIntegral(type_)) {
      out_ << SignExtend(bits, width_);
    } else {
      out_ << bits;
    }
  }

  // XLA tries a few digits and then all, which is not the shortest form.
  void PrintFloat(const FloatCodec& codec, uint64_t bits) {
    const double value = codec.Decode(bits);
    if (std::isnan(value)) {
      out_ << (std::signbit(value) ? "-nan" : "nan");
      if (const std::optional<uint64_t> payload = codec.NanPayload(bits)) {
        (out_ << "(0x").AppendNumber(*payload, 16) << ')';
      }
      return;
    }
    const bool is_exact =
        (type_ == ElementType::kF32 &&
         out_.AppendIfExact(static_cast<float>(value), 6)) ||
        (type_ == ElementType::kF64 && out_.AppendIfExact(value, 15));
    if (!is_exact) {
      out_.AppendNumber(value, std::chars_format::general, codec.max_digits());
    }
  }

  TextBuffer& out_;
  const std::byte* next_;
  bool is_scalar_;
  bool is_complex_;
  ElementType type_;  // Of one part, if the elements are complex.
  size_t width_;
  std::optional<FloatCodec> codec_;
};

void PrintRow(int64_t size, bool is_spaced, ElementPrinter& elements,
              TextBuffer& out) {
  out << (is_spaced ? "{ " : "{");
  for (int64_t i = 0; i < size; ++i) {
    if (i > 0) out << ", ";
    elements.PrintNext();
  }
  out << (is_spaced ? " }" : "}");
}

// Nested braces, without recursion: the rank has no limit.
void PrintDense(const Literal& literal, TextBuffer& out) {
  ElementPrinter elements(literal, out);
  const absl::Span<const int64_t> sizes = literal.shape().dimensions();
  if (sizes.empty()) return elements.PrintNext();
  if (sizes.size() == 1) return PrintRow(sizes[0], false, elements, out);
  std::vector<int64_t> done = {0};  // Items printed in each open brace.
  out << "{ ";
  while (!done.empty()) {
    const size_t depth = done.size();
    if (done.back() == sizes[depth - 1]) {
      out << " }";
      done.pop_back();
      continue;
    }
    const int64_t index = done.back()++;
    if (index > 0) out << ", ";
    if (depth + 1 == sizes.size()) {
      PrintRow(sizes.back(), sizes.back() > 1, elements, out);
      continue;
    }
    out << "{ ";
    if (sizes.size() > 3) {
      out << "/*i" << uint64_t{depth - 1} << '=' << index
          << (sizes[depth] > 0 ? "*/ " : "*/");
    }
    done.push_back(0);
  }
}

void PrintSparse(const Literal& literal, TextBuffer& out) {
  ElementPrinter elements(literal, out);
  const size_t rank = literal.shape().dimensions().size();
  out << literal.shape().ToStringWithoutLayout() << '{';
  for (size_t i = 0; i < literal.size(); ++i) {
    out << (i == 0 ? "" : ", ") << (rank == 1 ? "" : "[");
    out.Join(literal.sparse_indices().subspan(i * rank, rank), ", ");
    out << (rank == 1 ? ": " : "]: ");
    elements.PrintNext();
  }
  out << '}';
}

bool IsAll(const Literal& literal, double value) {
  for (size_t i = 0; i < literal.size(); ++i) {
    if (literal.ElementAsDouble(i) != value) return false;
  }
  return literal.shape().is_array() && literal.is_known();
}

bool HoldsOnlyIntegers(const Shape& shape) {
  if (!shape.is_tuple()) return IsIntegral(shape.element_type());
  return std::ranges::all_of(shape.tuple_shapes(), HoldsOnlyIntegers);
}

}  // namespace

void ValuePrinter::PrintContents(const Literal& literal) {
  if (!literal.is_known()) {
    out_ << kLeftOut;
  } else if (literal.shape().is_tuple()) {
    out_ << "( ";
    out_.Join(literal.tuple_elements(), ", ",
              [this](const Literal& element) { PrintContents(element); });
    out_ << " )";
  } else if (literal.shape().layout().format == LayoutFormat::kSparse) {
    PrintSparse(literal, out_);
  } else if (literal.is_abbreviated() && !losses_.abbreviations) {
    ElementPrinter(literal, out_).PrintNext();
  } else {
    PrintDense(literal, out_);
  }
}

void ValuePrinter::Print(const Literal& literal) {
  if (literal.shape().is_tuple() && literal.is_known()) {
    return PrintEach("( ", literal.tuple_elements(), ", ", " )");
  }
  out_ << literal.shape().ToString() << ' ';
  PrintContents(literal);
}

void ValuePrinter::PrintConstant(const Literal& literal) {
  constexpr size_t kLargestSmall = 10;
  constexpr size_t kLargestEssential = 500'000;
  bool is_shown =
      options_.print_large_constants ||
      (literal.shape().is_array() && literal.size() <= kLargestSmall);
  if (options_.print_only_essential_constants) {
    if (IsAll(literal, 0) || IsAll(literal, 1)) {
      out_ << (IsAll(literal, 0) ? '0' : '1');
      return;
    }
    is_shown = HoldsOnlyIntegers(literal.shape()) &&
               literal.size() <= kLargestEssential;
  }
  if (is_shown) {
    PrintContents(literal);
  } else {
    out_ << kLeftOut;
  }
}

}  // namespace hlo::internal
