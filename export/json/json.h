// Writes a module as JSON. docs/json.md has the schema.

#ifndef HLO_EXPORT_JSON_JSON_H_
#define HLO_EXPORT_JSON_JSON_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "hlo/ir/module.h"

namespace hlo {

// The version rises when a key is removed or changes its meaning, not when one
// is added.
inline constexpr int kJsonSchemaVersion = 1;

// Returns one object on one line, with no line break at the end. It is valid
// JSON whatever the module's strings and floats hold.
std::string PrintJson(const Module& module);
// Hands the text to `sink` in pieces, each good until it returns.
void PrintJson(const Module& module,
               absl::FunctionRef<void(std::string_view)> sink);

}  // namespace hlo

#endif  // HLO_EXPORT_JSON_JSON_H_
