// The entry_computation_layout of a module whose header has none.

#ifndef HLO_IR_INTERNAL_ENTRY_LAYOUT_H_
#define HLO_IR_INTERNAL_ENTRY_LAYOUT_H_

#include "hlo/ir/module.h"
#include "hlo/shape/layout.h"
#include "hlo/shape/shape.h"

namespace hlo::internal {

// The shapes of the entry's parameters and root, with their dimensions in
// descending order if ResetsEntryLayout().
ProgramShape ImpliedEntryLayout(const Module& module);

// The shapes that the entry's caller sees: as written, or else as implied.
ProgramShape EntryLayoutOf(const Module& module);

// Whether XLA would set up the module afresh after reading its entry, as
// certain options in the header make it do.
bool ResetsEntryLayout(const Module& module);

// Whether this attribute of the header tells of the entry's parameters or
// result, and so holds for no other entry.
bool DescribesEntry(AttributeId id);

// `shape` with `change` made to the layout of each array in it.
Shape WithEachLayout(const Shape& shape, void (*change)(Layout&));

}  // namespace hlo::internal

#endif  // HLO_IR_INTERNAL_ENTRY_LAYOUT_H_
