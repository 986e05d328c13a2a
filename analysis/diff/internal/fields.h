// Shows attributes and metadata as flat lists of named texts, so that a change
// is told where it is, whatever the kind of value.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_

#include <string>
#include <vector>

#include "hlo/analysis/diff/diff.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

struct DiffField {
  std::string name;
  std::string text;
};
using DiffFields = std::vector<DiffField>;

// Appends one field, or one for each key of a map or a JSON object, or none for
// what is an edge of the graph.
void AppendAttributeFields(Attribute attribute, const DiffOptions& options,
                           DiffFields& fields);

// This leaves out `stack_frame_id` and the names of instructions, which are
// numbering.
DiffFields MetadataFields(Instruction instruction);

// Fields of one name are compared in order.
void AppendFieldChanges(const DiffFields& before, const DiffFields& after,
                        std::vector<FieldChange>& changes);

}  // namespace hlo::internal

#endif  // HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_
