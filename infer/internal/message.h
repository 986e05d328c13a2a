// The wording of faults.

#ifndef HLO_INFER_INTERNAL_MESSAGE_H_
#define HLO_INFER_INTERNAL_MESSAGE_H_

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "hlo/ir/module.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// Shows a shape with its layout.
struct WithLayout {
  const Shape& shape;
};

// Shows "1 operand" or "2 operands".
struct Count {
  template <std::integral T>
  Count(T count, std::string_view noun)
      : count(static_cast<int64_t>(count)), noun(noun) {}

  int64_t count;
  std::string_view noun;
};

// Each appends a value as a message shows it. Long ones are clipped.
void Show(int64_t number, std::string* out);
void Show(std::string_view text, std::string* out);
void Show(Count count, std::string* out);
void Show(absl::Span<const int64_t> list, std::string* out);
void Show(ElementType type, std::string* out);
void Show(const Shape& shape, std::string* out);
void Show(WithLayout shape, std::string* out);
void Show(Opcode opcode, std::string* out);
void Show(AttributeId id, std::string* out);
void Show(Instruction instruction, std::string* out);
void Show(Computation computation, std::string* out);

// A reference to anything that Show() takes. It keeps the code at the hundreds
// of places that word a fault small.
class Shown {
 public:
  template <typename T>
  explicit Shown(const T& value)
      : value_(&value), show_([](const void* value, std::string* out) {
          Show(*static_cast<const T*>(value), out);
        }) {}

  void AppendTo(std::string* out) const { show_(value_, out); }

 private:
  const void* value_;
  void (*show_)(const void*, std::string*);
};

// A text in which each `{}` stands for the next of the values.
std::string Substitute(std::string_view text,
                       std::initializer_list<Shown> values);

template <typename... Values>
std::string Say(std::string_view text, const Values&... values) {
  return Substitute(text, {Shown(values)...});
}

// Where two shapes first differ, as a clause that starts with ": ". Empty if
// that is plain to see.
std::string Difference(const Shape& expected, const Shape& found);

}  // namespace hlo::internal

#endif  // HLO_INFER_INTERNAL_MESSAGE_H_
