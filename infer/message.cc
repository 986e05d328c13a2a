#include "hlo/infer/internal/message.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {
namespace {

constexpr size_t kLongestValue = 120;

// Stops soon after `out` is `limit` long, however wide the tuple.
void ShowShapeUpTo(const Shape& shape, bool with_layout, size_t limit,
                   std::string* out) {
  if (!shape.is_tuple()) return AppendShape(shape, with_layout, out);
  *out += '(';
  std::string_view separator;
  for (const Shape& element : shape.tuple_shapes()) {
    if (out->size() > limit) return;
    *out += separator;
    ShowShapeUpTo(element, with_layout, limit, out);
    separator = ", ";
  }
  *out += ')';
}

void ClipAt(size_t limit, std::string* out) {
  if (out->size() > limit) out->replace(limit, std::string::npos, "...");
}

void ShowShape(const Shape& shape, bool with_layout, std::string* out) {
  const size_t limit = out->size() + kLongestValue;
  ShowShapeUpTo(shape, with_layout, limit, out);
  ClipAt(limit, out);
}

}  // namespace

void Show(int64_t number, std::string* out) {
  if (number == Shape::kUnbounded) return Append(out, '?');
  Append(out, number);
}

void Show(std::string_view text, std::string* out) { *out += text; }

void Show(Count count, std::string* out) {
  *out += Counted(count.count, count.noun);
}

void Show(absl::Span<const int64_t> list, std::string* out) {
  const size_t limit = out->size() + kLongestValue;
  *out += '{';
  for (size_t i = 0; i < list.size() && out->size() <= limit; ++i) {
    Append(out, i == 0 ? "" : ",", list[i]);
  }
  *out += '}';
  ClipAt(limit, out);
}

void Show(ElementType type, std::string* out) { *out += ElementTypeName(type); }

void Show(const Shape& shape, std::string* out) {
  ShowShape(shape, /*with_layout=*/false, out);
}

void Show(WithLayout shape, std::string* out) {
  ShowShape(shape.shape, /*with_layout=*/true, out);
}

void Show(Opcode opcode, std::string* out) { *out += OpcodeName(opcode); }

void Show(AttributeId id, std::string* out) { *out += AttributeName(id); }

void Show(Instruction instruction, std::string* out) {
  *out += Quoted(instruction.name());
}

void Show(Computation computation, std::string* out) {
  *out += Quoted(computation.name());
}

std::string Substitute(std::string_view text,
                       std::initializer_list<Shown> values) {
  std::string result;
  for (const Shown& value : values) {
    const size_t hole = text.find("{}");
    if (hole == std::string_view::npos) break;
    result += text.substr(0, hole);
    value.AppendTo(&result);
    text.remove_prefix(hole + 2);
  }
  return result.append(text);
}

std::string Difference(const Shape& expected, const Shape& found) {
  const bool only_layout = Compatible(expected, found);
  const Shape* a = &expected;
  const Shape* b = &found;
  DimensionVector index;
  while (a->is_tuple() && b->is_tuple()) {
    const auto as = a->tuple_shapes();
    const auto bs = b->tuple_shapes();
    if (as.size() != bs.size()) {
      return Say(": {} has {}, not {}",
                 index.empty() ? "the tuple" : Say("element {}", index),
                 Count(bs.size(), "element"), as.size());
    }
    size_t i = 0;
    while (i < as.size() &&
           (only_layout ? as[i] == bs[i] : Compatible(as[i], bs[i]))) {
      ++i;
    }
    if (i == as.size()) return "";
    index.push_back(static_cast<int64_t>(i));
    a = &as[i];
    b = &bs[i];
  }
  const std::string part = index.empty() ? "it" : Say("element {}", index);
  if (only_layout) {
    return Say(": {} is laid out as {}, not {}", part, WithLayout{*b},
               WithLayout{*a});
  }
  return index.empty() ? "" : Say(": {} is {}, not {}", part, *b, *a);
}

}  // namespace hlo::internal
