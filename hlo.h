// The whole of hlotext. docs/cpp.md is the guide.

#ifndef HLO_HLO_H_
#define HLO_HLO_H_

// IWYU pragma: begin_exports
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/equivalence.h"
#include "hlo/analysis/find.h"
#include "hlo/analysis/stats/stats.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/source.h"
#include "hlo/base/version.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/importer.h"
#include "hlo/export/dot/dot.h"
#include "hlo/export/json/json.h"
#include "hlo/infer/infer.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/attribute_id.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/enums.h"
#include "hlo/ir/literal.h"
#include "hlo/ir/metadata.h"
#include "hlo/ir/module.h"
#include "hlo/ir/opcode.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/values.h"
#include "hlo/parser/parser.h"
#include "hlo/passes/extract.h"
#include "hlo/passes/upgrade.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/compare.h"
#include "hlo/shape/element_type.h"
#include "hlo/shape/explain.h"
#include "hlo/shape/indices.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/permutation.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/shape_index.h"
#include "hlo/shape/sizes.h"
#include "hlo/shape/subshapes.h"
#include "hlo/shape/transforms.h"
#include "hlo/shape/validate.h"
#include "hlo/verifier/check.h"
#include "hlo/verifier/verifier.h"
// IWYU pragma: end_exports

#endif  // HLO_HLO_H_
