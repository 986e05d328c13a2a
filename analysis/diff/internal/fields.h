// Attributes and metadata as flat lists of named texts, which hash and compare
// alike whatever their kind.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_

#include <string>
#include <utility>
#include <vector>

#include "hlo/analysis/diff/diff.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

// Each is a name and a value.
using DiffFields = std::vector<std::pair<std::string, std::string>>;

// One field, or one for each key of a map or a JSON object. None for what is an
// edge of the graph, or is not to be compared.
void AppendAttributeFields(Attribute attribute, const DiffOptions& options,
                           DiffFields& fields);

// Without `stack_frame_id` and the names of instructions, which are numbering.
void AppendMetadataFields(Instruction instruction, DiffFields& fields);

// Fields of one name are compared in order.
void AppendFieldChanges(const DiffFields& before, const DiffFields& after,
                        std::vector<FieldChange>& changes);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_
