// Makes the natural Python object of a value.

#ifndef HLO_PYTHON_TO_PYTHON_H_
#define HLO_PYTHON_TO_PYTHON_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "hlo/ir/attribute.h"
#include "hlo/printer/printer.h"
#include "hlo/python/handles.h"
#include "hlo/python/records.h"
#include "hlo/python/support.h"

namespace hlo::python {

template <typename T>
nb::object ToPython(const T& value) {
  if constexpr (OneOf<T, std::string, std::string_view>) {
    return Str(value);
  } else if constexpr (OneOf<T, Instruction, Computation>) {
    return nb::cast(Handle(value));
  } else if constexpr (internal::SpelledEnum<T>) {
    return Str(EnumName(value));
  } else if constexpr (OneOf<T, ResultAccuracy::Mode>) {
    return Str(internal::kAccuracyModes[static_cast<size_t>(value)]);
  } else if constexpr (OneOf<T, BackendConfig>) {
    return Str(value.text);
  } else if constexpr (OneOf<T, ParameterAliases>) {
    return ToPython(value.aliases);
  } else if constexpr (OneOf<T, Origin, OriginRecoveryTable>) {
    return Str(PrintValue(value));
  } else if constexpr (OneOf<T, RawText>) {
    return Lookup("hlotext.values", "RawText")(Str(PrintValue(value)));
  } else if constexpr (OneOf<T, FrontendAttributes>) {
    nb::dict dict;
    for (const auto& [key, text] : value) dict[Str(key)] = Str(text);
    return dict;
  } else if constexpr (kIsA<T, std::optional>) {
    return value ? ToPython(*value) : nb::none();
  } else if constexpr (kIsA<T, std::pair>) {
    return nb::make_tuple(ToPython(value.first), ToPython(value.second));
  } else if constexpr (kIsA<T, std::vector>) {
    nb::list list;
    for (const typename T::value_type& item : value)
      list.append(ToPython(item));
    return list;
  } else if constexpr (IsRecord<T>) {
    const Callable type = Lookup("hlotext.values", Record<T>::kName);
    return std::apply(
        [&](auto&... fields) { return type(ToPython(fields)...); },
        Record<T>::Fields(value));
  } else {
    return nb::cast(value, nb::rv_policy::copy);
  }
}

// By value, because a copy is safe from any edit that happens meanwhile.
inline nb::object ValueToPython(
    AttributeValue value) {  // NOLINT(*-value-param)
  return value.Visit([](const auto& held) { return ToPython(held); });
}

}  // namespace hlo::python

#endif  // HLO_PYTHON_TO_PYTHON_H_
