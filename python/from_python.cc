#include "hlo/python/from_python.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/parser/parser.h"
#include "hlo/python/records.h"

namespace hlo::python {
namespace {

[[noreturn]] void RaiseWrongType(nb::handle value) {
  nb::raise_type_error("%.200s is not of the right type here",
                       nb::repr(value).c_str());
}

template <typename T>
T Cast(nb::handle value) {
  if constexpr (std::is_class_v<T>) {
    if (nb::isinstance<T>(value) && nb::inst_ready(value)) {
      return nb::cast<const T&>(value);
    }
  } else if (T number; nb::try_cast(value, number)) {
    return number;
  }
  RaiseWrongType(value);
}

// A copy, which no Python code can change during the conversion.
nb::tuple ItemsOf(nb::handle value) {
  if (nb::isinstance<nb::str>(value) || PySequence_Check(value.ptr()) == 0) {
    RaiseWrongType(value);
  }
  return nb::tuple(value);
}

template <typename T>
T FromPython(nb::handle value, const SharedModule* module);

template <typename... Fields>
void Unpack(nb::handle value, std::tuple<Fields&...> fields) {
  const nb::tuple items = ItemsOf(value);
  if (items.size() != sizeof...(Fields)) RaiseWrongType(value);
  size_t next = 0;
  std::apply(
      [&](Fields&... field) {
        ((field = FromPython<Fields>(items[next++], nullptr)), ...);
      },
      fields);
}

template <typename Enum, typename Words>
Enum ToEnum(nb::handle value, const Words& words) {
  const std::string word = Bytes(value);
  const auto found = std::find(std::begin(words), std::end(words), word);
  if (found != std::end(words)) {
    return static_cast<Enum>(found - std::begin(words));
  }
  throw Failure{"Error",
                internal::Cat("unknown value ", internal::Quoted(word))};
}

template <typename T>
T FromPython(nb::handle value, const SharedModule* module) {
  if constexpr (OneOf<T, std::string>) {
    return Bytes(value);
  } else if constexpr (OneOf<T, Instruction, Computation>) {
    const auto handle = Cast<Handle<T>>(value);
    if (handle.shared.get() == module) return *handle;
    throw Failure{"EditError", internal::Cat(internal::Quoted(handle->name()),
                                             " is in another module")};
  } else if constexpr (internal::SpelledEnum<T>) {
    return ToEnum<T>(value, internal::SpellingsOf(T()).words);
  } else if constexpr (OneOf<T, ResultAccuracy::Mode>) {
    return ToEnum<T>(value, internal::kAccuracyModes);
  } else if constexpr (OneOf<T, Shape>) {
    return ToShape(value);
  } else if constexpr (OneOf<T, Literal>) {
    return ToLiteral(value);
  } else if constexpr (OneOf<T, BackendConfig>) {
    if (!nb::isinstance<nb::dict>(value)) return {Bytes(value)};
    return {Bytes(Lookup("hlotext._config", "dump")(value))};
  } else if constexpr (OneOf<T, ParameterAliases>) {
    return {FromPython<std::vector<Alias>>(value, module)};
  } else if constexpr (OneOf<T, Origin, OriginRecoveryTable, RawText>) {
    RaiseWrongType(value);  // These are only ever given as text.
  } else if constexpr (OneOf<T, ReplicaGroups>) {
    if (nb::isinstance<T>(value)) return Cast<T>(value);
    return {.groups = FromPython<IntLists>(value, module)};
  } else if constexpr (OneOf<T, FrontendAttributes>) {
    if (!nb::isinstance<nb::dict>(value)) RaiseWrongType(value);
    T map;
    for (const auto [key, text] : nb::borrow<nb::dict>(value)) {
      map[Bytes(key)] = Bytes(text);
    }
    return map;
  } else if constexpr (kIsA<T, std::optional>) {
    if (value.is_none()) return std::nullopt;
    return FromPython<typename T::value_type>(value, module);
  } else if constexpr (kIsA<T, std::pair>) {
    T pair;
    Unpack(value, std::tie(pair.first, pair.second));
    return pair;
  } else if constexpr (kIsA<T, std::vector>) {
    T list;
    for (const nb::handle item : ItemsOf(value)) {
      list.push_back(FromPython<typename T::value_type>(item, module));
    }
    return list;
  } else if constexpr (IsRecord<T>) {
    T record;
    Unpack(value, Record<T>::Fields(record));
    return record;
  } else {
    return Cast<T>(value);
  }
}

}  // namespace

Shape ToShape(nb::handle value) {
  if (!nb::isinstance<nb::str>(value)) return Cast<Shape>(value);
  return Require(ParseShape(Bytes(value)), "ParseError");
}

Literal ToLiteral(nb::handle value) {
  if (nb::isinstance<Literal>(value)) return Cast<Literal>(value);
  if (nb::isinstance<nb::str>(value)) {
    return Require(ParseLiteral(Bytes(value)), "ParseError");
  }
  const nb::object parts = Lookup("hlotext._arrays", "from_array")(value);
  const auto data = nb::cast<nb::bytes>(parts[1]);
  const auto* first = static_cast<const std::byte*>(data.data());
  return Require(
      Literal::FromBytes(ToShape(parts[0]), {first, first + data.size()}));
}

Metadata ToMetadata(nb::handle value) {
  return FromPython<Metadata>(value, nullptr);
}

Attributes::Entry ToAttribute(const SharedModule& module,
                              std::optional<AttributeId> id,
                              const std::string& name, nb::handle value) {
  if (nb::isinstance(value, Lookup("hlotext.values", "RawText"))) {
    return {id.value_or(AttributeId::kUnknown), RawText{name, Bytes(value)}};
  }
  if (!id) {
    throw Failure{
        "EditError",
        internal::Cat("there is no attribute ", internal::Quoted(name),
                      " here; give one of another dialect as RawText")};
  }
  const ValueKind kind = AttributeKind(*id);
  if (nb::isinstance<nb::str>(value) && !internal::CanHoldReferences(kind) &&
      kind != ValueKind::kString && kind != ValueKind::kBackendConfig) {
    return {*id, Require(ParseAttributeValue(*id, Bytes(value)), "ParseError")};
  }
  return {*id,
          internal::VisitKind(kind, [&]<typename T>(std::type_identity<T>) {
            return AttributeValue(FromPython<T>(value, &module));
          })};
}

}  // namespace hlo::python
