// Makes values of Python objects. A wrong type is a TypeError.

#ifndef HLO_PYTHON_FROM_PYTHON_H_
#define HLO_PYTHON_FROM_PYTHON_H_

#include <string>
#include <utility>

#include "hlo/ir/attribute.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {

using ShapeLike = Typed<"Shape | str">;
using LiteralLike = Typed<"Literal | str | numpy.typing.ArrayLike">;

Shape ToShape(nb::handle value);
Literal ToLiteral(nb::handle value);
Metadata ToMetadata(nb::handle value);

// `value` is what reading the attribute would give, or else its text. Any
// instruction or computation in it must be in `module`.
Attributes::Entry ToAttribute(const SharedModule& module,
                              std::optional<AttributeId> id,
                              const std::string& name, nb::handle value);

}  // namespace hlo::python

#endif  // HLO_PYTHON_FROM_PYTHON_H_
