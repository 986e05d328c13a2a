// Renders a report as JSON.

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/json_writer.h"
#include "hlo/report/amount.h"
#include "hlo/report/report.h"

namespace hlo {
namespace {

class ValueWriter {
 public:
  explicit ValueWriter(internal::JsonWriter& json) : json_(json) {}

  void operator()(std::monostate) { json_.Null(); }
  void operator()(bool flag) { json_.Bool(flag); }
  void operator()(int64_t number) { json_.Int(number); }
  void operator()(Amount amount) { json_.Raw(amount.value().ToString()); }
  void operator()(double number) { json_.Double(number); }
  void operator()(const std::string& text) { json_.String(text); }
  void operator()(const std::vector<int64_t>& list) { json_.IntArray(list); }
  void operator()(const Value::List& list) {
    json_.BeginArray();
    for (const Value& item : list) std::visit(*this, item.data);
    json_.EndArray();
  }
  void operator()(const std::shared_ptr<const Record>& record) {
    (*this)(*record);
  }
  void operator()(const Record& record, absl::Span<const Table> tables = {}) {
    json_.BeginObject();
    for (const Field& field : record) {
      if (field.key.empty()) continue;
      json_.Key(field.key);
      std::visit(*this, field.value.data);
    }
    for (const Table& table : tables) {
      if (table.key.empty()) continue;
      json_.Key(table.key).BeginArray();
      for (const Table::Row& row : table.rows) (*this)(row.fields);
      json_.EndArray();
    }
    json_.EndObject();
  }

 private:
  internal::JsonWriter& json_;
};

}  // namespace

std::string Value::ToJson() const {
  std::string text;
  internal::JsonWriter json(&text);
  std::visit(ValueWriter(json), data);
  return text;
}

std::string Report::ToJson() const {
  std::string text;
  internal::JsonWriter json(&text);
  ValueWriter{json}(figures, tables);
  return text;
}

}  // namespace hlo
