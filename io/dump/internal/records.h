// What the reports of all the dump commands say about a module.

#ifndef HLO_IO_DUMP_INTERNAL_RECORDS_H_
#define HLO_IO_DUMP_INTERNAL_RECORDS_H_

#include <string>
#include <vector>

#include "hlo/io/choice.h"
#include "hlo/report/report.h"

namespace hlo::internal {

// Returns a number, or a blank.
inline Value IdOf(const StoredModule& module) {
  return module.id ? *module.id : Value();
}
// Returns words such as "4 jit_f".
std::string IdAndName(const StoredModule& module);
// Returns words such as "before, 56 passes, after".
std::string DescribeStages(const std::vector<StoredModule>& stages);

// Returns the keys `file`, `stage`, `step`, `pipeline`, `pass` and `bytes`.
Record StageFields(const StoredModule& module);
// Returns `id` and `module`, and then those.
Record StoredFields(const StoredModule& module);

}  // namespace hlo::internal

#endif  // HLO_IO_DUMP_INTERNAL_RECORDS_H_
