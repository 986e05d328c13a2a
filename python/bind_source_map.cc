// Source maps, and the printing that needs one.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/parser/parser.h"
#include "hlo/parser/source_map/source_map.h"
#include "hlo/printer/as_written/as_written.h"
#include "hlo/python/gil.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

struct PySourceMap {
  std::shared_ptr<SharedModule> shared;
  SourceMap map;
};

struct PyNode {
  bool operator==(const PyNode& other) const { return node == other.node; }

  PySourceMap owner;
  const SourceNode* node;
};

struct PyComment {
  PySourceMap owner;
  SourceComment comment;
};

std::optional<PyNode> WrapNode(const PySourceMap& owner,
                               const SourceNode* node) {
  return node == nullptr ? std::nullopt : std::optional(PyNode{owner, node});
}

std::vector<PyNode> WrapNodes(const PySourceMap& owner,
                              const std::vector<const SourceNode*>& nodes) {
  std::vector<PyNode> wrapped;
  for (const SourceNode* node : nodes) wrapped.push_back({owner, node});
  return wrapped;
}

// `start`, `end` and `text`, for what has a range.
template <typename T>
void BindRange(nb::class_<T>& type, SourceRange (*range_of)(const T&)) {
  type.def_prop_ro(
          "start", [=](const T& self) { return range_of(self).begin; },
          "In bytes of UTF-8.")
      .def_prop_ro(
          "end", [=](const T& self) { return range_of(self).end; },
          "Just past it.")
      .def_prop_ro(
          "text",
          [=](const T& self) {
            return Str(self.owner.map.TextOf(range_of(self)));
          },
          "As it is written.");
}

void BindNode(nb::module_& extension) {
  nb::class_<PyNode> type(extension, "SourceNode",
                          "A piece of a module's text.");
  BindEquality(type);
  BindRange<PyNode>(type,
                    [](const PyNode& self) { return self.node->range(); });
  type.def("__hash__",
           [](const PyNode& self) { return self.node->range().begin; })
      .def("__repr__",
           [](const PyNode& self) {
             return Str(internal::Cat(
                 "<SourceNode ", SourceNodeKindName(self.node->kind()), ' ',
                 internal::Quoted(self.owner.map.TextOf(self.node->range())),
                 '>'));
           })
      .def_prop_ro(
          "kind",
          [](const PyNode& self) {
            return Str(SourceNodeKindName(self.node->kind()));
          },
          "Such as 'instruction', 'definition', 'use' or 'shape'.")
      .def_prop_ro(
          "parent",
          [](const PyNode& self) {
            return WrapNode(self.owner, self.node->parent());
          },
          "None at the top of the tree.")
      .def_prop_ro(
          "children",
          [](const PyNode& self) {
            return WrapNodes(self.owner, self.node->children());
          },
          "In the order of the text.")
      .def_prop_ro(
          "instruction",
          [](const PyNode& self) {
            return WrapIfAny(self.node->instruction());
          },
          "The one that it is, defines or names.")
      .def_prop_ro(
          "computation",
          [](const PyNode& self) {
            return WrapIfAny(self.node->computation());
          },
          "The one that it is, defines or names.");
}

void BindComment(nb::module_& extension) {
  nb::class_<PyComment> type(extension, "SourceComment",
                             "A comment, and what it belongs to.");
  BindRange<PyComment>(
      type, [](const PyComment& self) { return self.comment.range; });
  type.def_prop_ro(
          "owner",
          [](const PyComment& self) {
            return WrapNode(self.owner, self.comment.owner);
          },
          "A header, computation or instruction; None at the end of the file.")
      .def_prop_ro(
          "placement",
          [](const PyComment& self) {
            constexpr const char* kWords[] = {"before", "inside", "after"};
            return Str(kWords[static_cast<int>(self.comment.placement)]);
          },
          "'before', 'inside' or 'after' its owner.");
}

template <typename Part>
void BindLookups(nb::class_<PySourceMap>& type) {
  type.def(
          "node_of",
          [](const PySourceMap& self, const Handle<Part>& part) {
            return WrapNode(self, self.map.NodeOf(part.part));
          },
          nb::arg("part"), "None if it has no text of its own.")
      .def(
          "uses_of",
          [](const PySourceMap& self, const Handle<Part>& part) {
            return WrapNodes(self, self.map.UsesOf(part.part));
          },
          nb::arg("part"), "Each use of its name, in the order of the text.");
}

using ModuleAndMap = Typed<"tuple[Module, SourceMap]">;

std::vector<ModuleAndMap> ParseAllWithMaps(const Typed<"str | bytes">& text,
                                           const nb::str& name, bool strict) {
  const nb::bytes encoded = Encoded(text);
  const Source source =
      Require(Source::FromText({encoded.c_str(), encoded.size()}, Bytes(name)));
  ParseResult result;
  {
    const WithoutGil release;
    result = Parse(source, {.strict = strict, .source_maps = true});
  }
  const std::vector<SourceMap> maps = result.source_maps;
  std::vector<ModuleAndMap> pairs;
  for (const PyModule& module : ModulesOrRaise(std::move(result))) {
    pairs.emplace_back(nb::object(nb::make_tuple(
        module, PySourceMap{module.shared, maps[pairs.size()]})));
  }
  return pairs;
}

ModuleAndMap ParseWithMap(const Typed<"str | bytes">& text, const nb::str& name,
                          bool strict) {
  const std::vector<ModuleAndMap> pairs = ParseAllWithMaps(text, name, strict);
  if (pairs.size() == 1) return pairs[0];
  throw Failure{
      "ParseError",
      internal::Cat(Bytes(name), " holds ", pairs.size(),
                    " modules; parse_all_with_maps() reads them all")};
}

}  // namespace

void BindSourceMap(nb::module_& extension) {
  BindNode(extension);
  BindComment(extension);
  nb::class_<PySourceMap> type(
      extension, "SourceMap",
      "Where everything stands in a module's text. Edits do not change it.");
  BindLookups<Instruction>(type);
  BindLookups<Computation>(type);
  type.def(
          "at",
          [](const PySourceMap& self, uint32_t offset) {
            return WrapNode(self, self.map.At(offset));
          },
          nb::arg("offset"),
          "The innermost node at an offset, in bytes of UTF-8.")
      .def_prop_ro(
          "comments",
          [](const PySourceMap& self) {
            std::vector<PyComment> comments;
            for (const SourceComment& comment : self.map.comments())
              comments.push_back({self, comment});
            return comments;
          },
          "In the order of the text.")
      .def(
          "print_with_comments",
          [](const PySourceMap& self) {
            return Str(self.shared->Read([&](const Module& module) {
              return PrintWithComments(module, self.map);
            }));
          },
          "The module as it is now, formatted, with its comments.")
      .def(
          "print_minimal",
          [](const PySourceMap& self, bool modernize) {
            return Str(Require(self.shared->Read([&](const Module& module) {
              return PrintMinimal(module, self.map, {.modernize = modernize});
            })));
          },
          nb::kw_only(), nb::arg("modernize") = false,
          "The text that was read, changed only where the module was.\n\n"
          "`modernize` also prints anew whatever is in another dialect.");
  extension
      .def("parse_with_map", ParseWithMap, nb::arg("text"), nb::kw_only(),
           nb::arg("name") = "<input>", nb::arg("strict") = false,
           "As parse(), and also where everything stands in the text.")
      .def("parse_all_with_maps", ParseAllWithMaps, nb::arg("text"),
           nb::kw_only(), nb::arg("name") = "<input>",
           nb::arg("strict") = false,
           "The same for a text that may hold several modules.");
}

}  // namespace hlo::python
