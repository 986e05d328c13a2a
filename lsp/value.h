// JSON from a client. Whatever it holds, no access fails.

#ifndef HLO_LSP_VALUE_H_
#define HLO_LSP_VALUE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hlo::lsp {

// A part of a message, which it keeps alive. What is not there is absent.
class Value {
 public:
  Value() = default;
  // Absent unless `text` is JSON that nests no deeper than kMaxJsonDepth.
  static Value Parse(std::string_view text);

  bool is_absent() const { return json_ == nullptr; }
  bool is_null() const;

  // Each is absent or empty if the value has another type.
  Value operator[](std::string_view key) const;
  std::vector<Value> Items() const;
  std::optional<std::string_view> Text() const;
  std::optional<int64_t> Integer() const;
  bool IsTrue() const;

  // As JSON; "null" if it is absent.
  std::string ToString() const;

 private:
  // The type is hidden because nlohmann/json takes seconds to compile.
  explicit Value(std::shared_ptr<const void> json) : json_(std::move(json)) {}

  std::shared_ptr<const void> json_;
};

}  // namespace hlo::lsp

#endif  // HLO_LSP_VALUE_H_
