// Shape, Literal, Sharding and ReplicaGroups: the values that have methods.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/sharding_words.h"
#include "hlo/parser/parser.h"
#include "hlo/printer/printer.h"
#include "hlo/python/from_python.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"
#include "hlo/python/to_python.h"
#include "hlo/shape/brief_text.h"
#include "hlo/shape/explain.h"
#include "hlo/shape/sizes.h"

namespace hlo::python {
namespace {

using NumpyArray = Typed<"numpy.typing.NDArray[typing.Any]">;

template <typename Range>
auto ToVector(const Range& range) {
  return std::vector<typename Range::value_type>(range.begin(), range.end());
}

template <typename T>
nb::str ReprOf(const T& value) {
  return nb::str("{}({!r})")
      .format(nb::type<T>().attr("__name__"), Str(PrintValue(value)));
}

size_t CountValues(const Literal& literal) {
  size_t count = literal.size() + literal.tuple_elements().size();
  for (const Literal& element : literal.tuple_elements()) {
    count += CountValues(element);
  }
  return count;
}

// A debugger or a notebook asks for it unbidden, so it must be quick and short.
nb::str ReprOf(const Literal& literal) {
  constexpr size_t kMostValues = 32;
  // An array with no elements may still print a great many braces.
  const bool is_long =
      CountValues(literal) > kMostValues ||
      std::ranges::any_of(literal.shape().dimensions(), [](int64_t size) {
        return std::cmp_greater(size, kMostValues);
      });
  if (!is_long) return ReprOf<Literal>(literal);
  return Str(internal::Cat("<Literal ",
                           internal::BriefShapeText(literal.shape()), ">"));
}

// For a value that its text describes in full.
template <typename T>
void BindTextValue(nb::class_<T>& type) {
  const auto text = [](const T& value) { return Str(PrintValue(value)); };
  BindEquality(type);
  type.def("__str__", text)
      .def("__repr__", [](const T& value) { return ReprOf(value); })
      .def("__hash__", [text](const T& value) { return nb::hash(text(value)); })
      .def(
          "__reduce__",
          [text](const T& value) -> Typed<"tuple[typing.Any, ...]"> {
            return nb::object(
                nb::make_tuple(nb::type<T>(), nb::make_tuple(text(value))));
          });
}

template <typename T>
void BindParsing(nb::class_<T>& type,
                 absl::StatusOr<T> (*parse)(std::string_view)) {
  type.def(
      "__init__",
      [parse](T* self, const nb::str& text) {
        new (self) T(Require(parse(Bytes(text)), "ParseError"));
      },
      nb::arg("text"));
  BindTextValue(type);
}

std::vector<std::optional<int64_t>> DimensionsOf(const Shape& shape) {
  std::vector<std::optional<int64_t>> sizes;
  for (const int64_t size : shape.dimensions()) {
    sizes.push_back(size == Shape::kUnbounded ? std::nullopt
                                              : std::optional(size));
  }
  return sizes;
}

void BindShape(nb::module_& extension) {
  nb::class_<Shape> type(extension, "Shape",
                         "The type of a value, such as Shape(\"f32[2,3]\").");
  BindParsing<Shape>(type,
                     [](std::string_view text) { return ParseShape(text); });
  type.def_prop_ro(
          "element_type",
          [](const Shape& s) { return Str(ElementTypeName(s.element_type())); },
          "Such as \"f32\", \"tuple\" or \"token\".")
      .def_prop_ro("dimensions", DimensionsOf,
                   "The sizes, with `<=8` as 8 and `?` as None.")
      .def_prop_ro("rank", &Shape::rank, "The number of dimensions.")
      .def_prop_ro("is_array", &Shape::is_array, "True of a scalar too.")
      .def_prop_ro("is_tuple", &Shape::is_tuple, "True of `()` too.")
      .def_prop_ro("is_static", &Shape::is_static,
                   "Whether no dimension, at any depth, is dynamic.")
      .def_prop_ro(
          "tuple_shapes",
          [](const Shape& s) { return ToVector(s.tuple_shapes()); },
          "The elements of a tuple. Empty for any other shape.")
      .def_prop_ro(
          "minor_to_major",
          [](const Shape& s) { return ToVector(s.layout().minor_to_major); },
          "The dimensions in memory, the one that varies fastest first.")
      .def_prop_ro(
          "tiles",
          [](const Shape& s) {
            IntLists tiles;
            for (const Tile& tile : s.layout().tiles) {
              IntList& sizes = tiles.emplace_back(ToVector(tile.dimensions));
              std::ranges::replace(sizes, Tile::kCombine, -1);
            }
            return tiles;
          },
          "The layout's `T(8,128)` as [[8, 128]], with `*` as -1.")
      .def_prop_ro(
          "memory_space",
          [](const Shape& s) { return s.layout().memory_space; },
          "The layout's `S(n)`, or 0.")
      .def_prop_ro(
          "element_count",
          [](const Shape& s) { return Require(ElementCount(s)); },
          "Of an array. Raises Error for another shape, or for `?`.")
      .def_prop_ro(
          "byte_size", [](const Shape& s) { return Require(TotalByteSize(s)); },
          "Of all the arrays in it. Raises Error if that is not known.")
      .def_prop_ro(
          "allocated_size",
          [](const Shape& s) { return Require(TotalAllocatedSize(s)); },
          "As `byte_size`, with the padding that tiles add.")
      .def(
          "to_string",
          [](const Shape& s, bool layout) {
            return Str(layout ? s.ToString() : s.ToStringWithoutLayout());
          },
          nb::kw_only(), nb::arg("layout") = true, "The text of the shape.")
      .def(
          "explain",
          [](const Shape& s) { return Str(Require(ExplainShape(s))); },
          "What `hlo shape` prints: strides, bytes and padding.");
}

nb::object ArrayOf(std::string_view type, const Literal& literal,
                   const void* data, size_t size, const Any& dtype) {
  return Lookup("hlotext._arrays", "to_array")(
      Str(type), ToVector(literal.shape().dimensions()),
      nb::bytearray(data, size), dtype);
}

NumpyArray ToNumpy(const Literal& literal, const Any& dtype) {
  const Shape& shape = literal.shape();
  if (!literal.is_known())
    throw Failure{"Error", "the text left the value out"};
  if (!shape.is_array() || shape.layout().format == LayoutFormat::kSparse) {
    throw Failure{"Error", "the value is not a dense array"};
  }
  const std::string_view type = ElementTypeName(shape.element_type());
  if (nb::cast<bool>(Lookup("hlotext._arrays", "has_dtype")(Str(type)))) {
    return ArrayOf(type, literal, literal.bytes().data(),
                   literal.bytes().size(), dtype);
  }
  if (dtype.is_none()) {
    throw Failure{
        "Error",
        internal::Cat(
            "NumPy has no ", type,
            "; install ml_dtypes, or ask for a dtype such as float32")};
  }
  std::vector<double> values(literal.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = *literal.ElementAsDouble(i);
  }
  return ArrayOf("f64", literal, values.data(), values.size() * sizeof(double),
                 dtype);
}

void BindLiteral(nb::module_& extension) {
  nb::class_<Literal> type(
      extension, "Literal",
      "The value of a constant, from an array or from \"f32[2] {1, 2}\".");
  type.def(
      "__init__",
      [](Literal* self, const LiteralLike& value) {
        new (self) Literal(ToLiteral(value));
      },
      nb::arg("value"));
  BindTextValue(type);
  type.def_prop_ro(
          "shape", [](const Literal& l) { return l.shape(); }, "Its type.")
      .def_prop_ro("is_known", &Literal::is_known,
                   "False if the text left the value out with `{...}`.")
      .def_prop_ro(
          "tuple_elements",
          [](const Literal& l) { return ToVector(l.tuple_elements()); },
          "The elements of a tuple. Empty for an array.")
      .def("to_numpy", ToNumpy, nb::arg("dtype") = nb::none(),
           "A copy as an array. A type that NumPy lacks, such as bf16, needs "
           "the ml_dtypes package or a `dtype`.")
      .def(
          "__array__",
          [](const Literal& literal, const Any& dtype,
             std::optional<bool> copy) {
            if (copy == false) throw Failure{"Error", "a copy is needed"};
            return ToNumpy(literal, dtype);
          },
          nb::arg("dtype") = nb::none(), nb::arg("copy") = nb::none());
}

nb::str KindName(Sharding::Kind kind) {
  return Str(internal::kShardingKindNames[static_cast<size_t>(kind)]);
}

void BindSharding(nb::module_& extension) {
  nb::class_<Sharding> type(extension, "Sharding",
                            "How a value is spread over devices, such as "
                            "Sharding(\"{devices=[2,1]<=[2]}\").");
  BindParsing<Sharding>(type, ParseSharding);
  type.def_prop_ro(
          "kind", [](const Sharding& s) { return KindName(s.kind); },
          "replicated, maximal, manual, unreduced, unknown, tiled, named or "
          "tuple.")
      .def_prop_ro(
          "tile_counts", [](const Sharding& s) { return s.tile_counts; },
          "If tiled: along each dimension, then along each subgroup.")
      .def_prop_ro(
          "subgroups",
          [](const Sharding& s) {
            std::vector<nb::str> kinds;
            for (const auto kind : s.subgroups) kinds.push_back(KindName(kind));
            return kinds;
          },
          "If tiled: the kinds of the last of `tile_counts`.")
      .def_prop_ro(
          "devices",
          [](const Sharding& s) {
            if (s.kind == Sharding::Kind::kMaximal) return IntList{s.device};
            return Require(s.devices.Expand());
          },
          "If tiled or maximal: the device of each tile, in row-major order.")
      .def_prop_ro(
          "elements", [](const Sharding& s) { return s.elements; },
          "If a tuple: the sharding of each leaf.")
      .def(
          "expand", [](const Sharding& s) { return Require(s.Expand()); },
          "The same sharding with its devices listed, and so never named.")
      .def(
          "shard_shape",
          [](const Sharding& s, const ShapeLike& shape) {
            return Require(s.ShardShape(ToShape(shape)));
          },
          nb::arg("shape"), "What one device holds of a value of `shape`.");
}

void BindReplicaGroups(nb::module_& extension) {
  nb::class_<ReplicaGroups> type(
      extension, "ReplicaGroups",
      "Who takes part in a collective, such as ReplicaGroups(\"[2,2]<=[4]\").");
  BindParsing<ReplicaGroups>(type, ParseReplicaGroups);
  type.def_prop_ro("group_count", &ReplicaGroups::group_count,
                   "0 for `{}`, which means one group of everyone.")
      .def_prop_ro("group_size", &ReplicaGroups::group_size,
                   "None if there are no groups, or their sizes differ.")
      .def(
          "expand", [](const ReplicaGroups& g) { return Require(g.Expand()); },
          "The devices of each group, whatever the form of the text.");
}

}  // namespace

void BindValues(nb::module_& extension) {
  BindShape(extension);
  BindLiteral(extension);
  BindSharding(extension);
  BindReplicaGroups(extension);
}

}  // namespace hlo::python
