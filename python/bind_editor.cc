// The editor. Arguments are converted first, as that may run Python code.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hlo/base/strings.h"
#include "hlo/editor/editor.h"
#include "hlo/editor/importer.h"
#include "hlo/python/from_python.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"

namespace hlo::python {
namespace {

using OptionalName = std::optional<nb::str>;
using MetadataLike = Typed<"hlotext.values.Metadata">;

std::string NameOrEmpty(const OptionalName& name) {
  return name ? Bytes(*name) : "";
}

void Unwrap(const absl::Status& status) { Require(status, "EditError"); }

template <typename Part>
Handle<Part> Unwrap(absl::StatusOr<Part> part) {
  return Handle(Require(std::move(part), "EditError"));
}

struct PyEditor {
  template <typename Function>
  auto operator()(Function edit) const {
    return Unwrap(shared->Edit([&](Module& module) {
      Editor editor(module);
      return edit(editor);
    }));
  }

  std::shared_ptr<SharedModule> shared;
};

PyInstruction AddInstruction(
    const PyEditor& edit, const PyComputation& computation,
    const nb::str& spelling, const std::vector<PyInstruction>& operands,
    const Typed<"collections.abc.Mapping[str, typing.Any]">& attributes,
    const ShapeLike& shape, const OptionalName& name,
    const MetadataLike& metadata) {
  const std::optional<Opcode> opcode = OpcodeFromName(Bytes(spelling));
  if (!opcode) {
    throw Failure{"EditError",
                  internal::Cat("there is no opcode ",
                                internal::Quoted(Bytes(spelling)))};
  }
  InstructionOptions options = {.name = NameOrEmpty(name)};
  if (!shape.is_none()) options.shape = ToShape(shape);
  if (!metadata.is_none()) options.metadata = ToMetadata(metadata);
  if (!attributes.is_none()) {
    const auto copy =
        nb::cast<nb::dict>(Lookup("builtins", "dict")(attributes));
    for (const auto [key, given] : copy) {
      const auto [id, value] = ToAttribute(
          *edit.shared, FindInstructionAttribute(*opcode, Bytes(key)),
          Bytes(key), given);
      options.attributes.SetValue(id, value);
    }
  }
  const InstructionList list = UnwrapAll(operands);
  return edit([&](Editor& editor) {
    return editor.AddInstruction(*computation, *opcode, list, options);
  });
}

void BindAdding(nb::class_<PyEditor>& type) {
  type.def(
          "add_computation",
          [](const PyEditor& edit, const OptionalName& name) {
            return edit([text = NameOrEmpty(name)](Editor& editor) {
              return editor.AddComputation(text);
            });
          },
          nb::arg("name") = nb::none(),
          "Until set_root(), its root is the last instruction that was added.")
      .def("add_instruction", AddInstruction, nb::arg("computation"),
           nb::arg("opcode"), nb::arg("operands") = nb::tuple(),
           nb::arg("attributes") = nb::none(), nb::kw_only(),
           nb::arg("shape") = nb::none(), nb::arg("name") = nb::none(),
           nb::arg("metadata") = nb::none(),
           "Infers the shape and makes a name, unless they are given.\n\n"
           "Each attribute's value is as for set_attribute().")
      .def(
          "add_parameter",
          [](const PyEditor& edit, const PyComputation& computation,
             const ShapeLike& shape, const OptionalName& name) {
            return edit([&, type = ToShape(shape),
                         text = NameOrEmpty(name)](Editor& editor) {
              return editor.AddParameter(*computation, type, text);
            });
          },
          nb::arg("computation"), nb::arg("shape"),
          nb::arg("name") = nb::none(), "It gets the next number.")
      .def(
          "add_constant",
          [](const PyEditor& edit, const PyComputation& computation,
             const LiteralLike& value, const OptionalName& name) {
            return edit([&, literal = ToLiteral(value),
                         text = NameOrEmpty(name)](Editor& editor) {
              return editor.AddConstant(*computation, literal, text);
            });
          },
          nb::arg("computation"), nb::arg("value"),
          nb::arg("name") = nb::none(),
          "From an array, or from text such as \"f32[2] {1, 2}\".")
      .def(
          "import_computation",
          [](const PyEditor& edit, const PyComputation& computation) {
            return Unwrap(edit.shared->Edit([&](Module& module) {
              return Importer(computation.shared->module(), module)
                  .Import(*computation);
            }));
          },
          nb::arg("computation"),
          "Copies it from another module, with all that it calls.");
}

ShapeChange ChangeIf(bool allowed) {
  return allowed ? ShapeChange::kAllow : ShapeChange::kRefuse;
}

void BindReplacement(nb::class_<PyEditor>& type, const char* name,
                     absl::Status (Editor::*replace)(Instruction, Instruction,
                                                     ShapeChange),
                     const char* doc) {
  type.def(
      name,
      [replace](const PyEditor& edit, const PyInstruction& old,
                const PyInstruction& replacement, bool allow) {
        edit([&](Editor& editor) {
          return (editor.*replace)(*old, *replacement, ChangeIf(allow));
        });
      },
      nb::arg("old"), nb::arg("replacement"), nb::kw_only(),
      nb::arg("allow_shape_change") = false, doc);
}

// For a method whose arguments are all instructions or computations.
template <typename Result, typename... Parts>
auto OnParts(Result (Editor::*method)(Parts...)) {
  return [method](const PyEditor& edit, const Handle<Parts>&... parts) {
    return edit([&](Editor& editor) { return (editor.*method)(*parts...); });
  };
}

void BindRewiring(nb::class_<PyEditor>& type) {
  BindReplacement(type, "replace_all_uses", &Editor::ReplaceAllUses,
                  "In every user but `replacement` itself, and as the root.");
  BindReplacement(type, "replace", &Editor::Replace,
                  "Hands over the uses and control edges, and erases `old`.");
  type.def(
          "replace_operand",
          [](const PyEditor& edit, const PyInstruction& user, size_t index,
             const PyInstruction& replacement, bool allow) {
            edit([&](Editor& editor) {
              return editor.ReplaceOperand(*user, index, *replacement,
                                           ChangeIf(allow));
            });
          },
          nb::arg("user"), nb::arg("index"), nb::arg("replacement"),
          nb::kw_only(), nb::arg("allow_shape_change") = false,
          "Changes one operand of one instruction.")
      .def("move_before", OnParts(&Editor::MoveBefore), nb::arg("instruction"),
           nb::arg("position"),
           "Unless it is earlier already, moves it and what it depends on.")
      .def("set_root", OnParts(&Editor::SetRoot), nb::arg("instruction"),
           "Makes it its computation's result.")
      .def(
          "inline", OnParts(&Editor::Inline), nb::arg("caller"),
          "Puts the body of a call or fusion in its place. Returns its result.")
      .def("set_entry", OnParts(&Editor::SetEntry), nb::arg("computation"),
           "Drops what the header said of the old entry.");
}

void BindErasing(nb::class_<PyEditor>& type) {
  type.def(
          "erase_parameters",
          [](const PyEditor& edit,
             const std::vector<PyInstruction>& parameters) {
            edit([list = UnwrapAll(parameters)](Editor& editor) {
              return editor.EraseParameters(list);
            });
          },
          nb::arg("parameters"),
          "Unused ones of one computation. Its callers lose those operands.")
      .def(
          "erase_tuple_elements",
          [](const PyEditor& edit, const PyInstruction& tuple,
             const std::vector<int64_t>& indices) {
            edit([&](Editor& editor) {
              return editor.EraseTupleElements(*tuple, indices);
            });
          },
          nb::arg("tuple"), nb::arg("indices"),
          "Unread ones, from all that must agree with it, such as a loop's "
          "state.")
      .def(
          "remove_debug_information",
          [](const PyEditor& edit) {
            edit.shared->Edit([](Module& module) {
              Editor(module).RemoveDebugInformation();
            });
          },
          "Drops all metadata, stack frames and origins.")
      .def(
          "remove_dead_code",
          [](const PyEditor& edit) {
            return edit.shared->Edit(
                [](Module& module) { return Editor(module).RemoveDeadCode(); });
          },
          "Erases what has no use or effect. Returns how many instructions "
          "went.");
}

// The edits that an instruction and a computation have in common.
template <typename Part>
void BindEditsOf(nb::class_<PyEditor>& type) {
  using Target = const Handle<Part>&;
  type.def("clone", OnParts<absl::StatusOr<Part>, Part>(&Editor::Clone),
           nb::arg("target"), "A copy under a new name.")
      .def("erase", OnParts<absl::Status, Part>(&Editor::Erase),
           nb::arg("target"), "Nothing may refer to it.")
      .def(
          "rename",
          [](const PyEditor& edit, Target target, const nb::str& name) {
            edit([&, text = Bytes(name)](Editor& editor) {
              return editor.Rename(*target, text);
            });
          },
          nb::arg("target"), nb::arg("name"),
          "The name must be legal and free.")
      .def(
          "set_attribute",
          [](const PyEditor& edit, Target target, const nb::str& name,
             const Any& value) {
            edit([&, entry = ToAttribute(*edit.shared,
                                         FindAttribute(*target, Bytes(name)),
                                         Bytes(name), value)](Editor& editor) {
              return editor.SetAttribute(*target, entry.first, entry.second);
            });
          },
          nb::arg("target"), nb::arg("name"), nb::arg("value"),
          "`value` is what reading the attribute would give, or else its text.")
      .def(
          "remove_attribute",
          [](const PyEditor& edit, Target target, const nb::str& name) {
            edit([&, text = Bytes(name)](Editor& editor) {
              return editor.RemoveAttribute(*target, text);
            });
          },
          nb::arg("target"), nb::arg("name"),
          "It is no error if the attribute is not there.");
}

void BindProperties(nb::class_<PyEditor>& type) {
  type.def(
          "set_shape",
          [](const PyEditor& edit, const PyInstruction& instruction,
             const ShapeLike& shape) {
            edit([&, value = ToShape(shape)](Editor& editor) {
              return editor.SetShape(*instruction, value);
            });
          },
          nb::arg("instruction"), nb::arg("shape"),
          "The shapes of its users stay as they are.")
      .def(
          "set_metadata",
          [](const PyEditor& edit, const PyInstruction& instruction,
             const MetadataLike& metadata) {
            edit([&, value = ToMetadata(metadata)](Editor& editor) {
              return editor.SetMetadata(*instruction, value);
            });
          },
          nb::arg("instruction"), nb::arg("metadata"), "Replaces all of it.")
      .def(
          "rename_module",
          [](const PyEditor& edit, const nb::str& name) {
            edit([text = Bytes(name)](Editor& editor) {
              return editor.RenameModule(text);
            });
          },
          nb::arg("name"), "The name must be legal.")
      .def(
          "set_module_attribute",
          [](const PyEditor& edit, const nb::str& name, const Any& value) {
            edit([entry = ToAttribute(*edit.shared,
                                      FindModuleAttribute(Bytes(name)),
                                      Bytes(name), value)](Editor& editor) {
              return editor.SetModuleAttribute(entry.first, entry.second);
            });
          },
          nb::arg("name"), nb::arg("value"),
          "As set_attribute(), in the header.")
      .def(
          "remove_module_attribute",
          [](const PyEditor& edit, const nb::str& name) {
            edit.shared->Edit([text = Bytes(name)](Module& module) {
              Editor(module).RemoveModuleAttribute(text);
            });
          },
          nb::arg("name"), "As remove_attribute(), in the header.");
}

PyModule CloneOf(const PyModule& self) {
  return PyModule(self.shared->Read([](const Module& m) { return Clone(m); }));
}

}  // namespace

void BindEditor(nb::module_& extension, GraphClasses& classes) {
  classes.module
      .def(
          "__init__",
          [](PyModule* self, const nb::str& name) {
            new (self) PyModule(NewModule(Bytes(name)));
          },
          nb::arg("name") = "module", "A module for an Editor to fill.")
      .def("clone", CloneOf, "An independent copy.")
      .def("__copy__", CloneOf)
      .def(
          "__deepcopy__",
          [](const PyModule& self, const Any&) { return CloneOf(self); },
          nb::arg("memo"));

  nb::class_<PyEditor> type(
      extension, "Editor",
      "Changes a module. An edit that would corrupt it raises EditError, and\n"
      "changes nothing. Whether shapes agree is left to Module.verify().");
  type.def(
      "__init__",
      [](PyEditor* self, const PyModule& module) {
        new (self) PyEditor{module.shared};
      },
      nb::arg("module"));
  BindAdding(type);
  BindRewiring(type);
  BindErasing(type);
  BindEditsOf<Instruction>(type);
  BindEditsOf<Computation>(type);
  BindProperties(type);
}

}  // namespace hlo::python
