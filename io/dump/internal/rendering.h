// What the text and the JSON of all the results say about a module.

#ifndef HLO_IO_DUMP_INTERNAL_RENDERING_H_
#define HLO_IO_DUMP_INTERNAL_RENDERING_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/base/json_writer.h"
#include "hlo/io/dump/dump.h"

namespace hlo::internal {

// "4", or nothing.
std::string IdText(const StoredModule& module);
// "4 jit_f"
std::string IdAndName(const StoredModule& module);
// Where to look for it: the folder of a dumped module, and else its file.
std::string_view HomeOf(const StoredModule& module);

// Such as "before, 56 passes, after".
std::string DescribeStages(const std::vector<StoredModule>& stages);

// The keys `file`, `stage`, `step`, `pipeline`, `pass` and `bytes`.
void WriteStage(const StoredModule& module, JsonWriter& json);
// `id` and `module`, and then those.
void WriteStored(const StoredModule& module, JsonWriter& json);

// An object with the keys that `write` gives it.
std::string JsonObjectOf(absl::FunctionRef<void(JsonWriter&)> write);

}  // namespace hlo::internal

#endif  // HLO_IO_DUMP_INTERNAL_RENDERING_H_
