// Tells the binary forms apart, and finds the modules in them.

#ifndef HLO_IO_INTERNAL_CONTAINERS_H_
#define HLO_IO_INTERNAL_CONTAINERS_H_

#include <string_view>
#include <vector>

#include "hlo/io/proto/internal/decoder.h"
#include "hlo/io/read.h"

namespace hlo::internal {

// A proto has no signature, so this goes by the nesting of its fields. It knows
// one that is cut short, if the start of an instruction or plane is left.
ModuleFile::Form FormOf(std::string_view bytes);

// Of any form but text. There is at least one, unless `decoder` has an error.
std::vector<ModuleFile::Entry> FindModules(std::string_view bytes,
                                           ModuleFile::Form form,
                                           proto::Decoder& decoder);

}  // namespace hlo::internal

#endif  // HLO_IO_INTERNAL_CONTAINERS_H_
