// Attributes and metadata as flat lists of named texts, which hash and compare
// alike whatever their kind.

#ifndef HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_
#define HLO_ANALYSIS_DIFF_INTERNAL_FIELDS_H_

#include <string>
#include <vector>

#include "hlo/analysis/diff/diff.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/module.h"

namespace hlo::internal {

struct DiffField {
  // What is compared.
  const std::string& meaning() const {
    return normal_form.empty() ? text : normal_form;
  }

  std::string name;
  std::string text;
  // Where different texts can mean the same, something that they share.
  std::string normal_form;
};
using DiffFields = std::vector<DiffField>;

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
