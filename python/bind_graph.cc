// Reading modules, computations and instructions.

#include <optional>
#include <string>
#include <vector>

#include "absl/hash/hash.h"
#include "hlo/base/strings.h"
#include "hlo/ir/module.h"
#include "hlo/python/handles.h"
#include "hlo/python/support.h"
#include "hlo/python/to_python.h"

namespace hlo::python {
namespace {

Typed<"dict[str, typing.Any]"> AttributesToPython(
    absl::Span<const Attribute> attributes) {
  nb::dict dict;
  for (const Attribute attribute :
       std::vector(attributes.begin(), attributes.end())) {
    dict[Str(attribute.name())] = ValueToPython(attribute.value());
  }
  return nb::object(dict);
}

template <typename Owner>
Any AttributeOrDefault(const Owner& owner, const nb::str& key) {
  const std::string name = Bytes(key);
  for (const Attribute attribute : owner->attributes()) {
    if (attribute.name() == name) return ValueToPython(attribute.value());
  }
  const std::optional<AttributeId> id = FindAttribute(*owner, name);
  const AttributeValue* value = id ? owner->Find(*id) : nullptr;
  return value == nullptr ? nb::none() : ValueToPython(*value);
}

template <typename Owner>
void BindNameAndAttributes(nb::class_<Owner>& type) {
  BindEquality(type);
  type.def_prop_ro(
          "name", [](const Owner& o) { return Str(o->name()); }, "Without `%`.")
      .def_prop_ro(
          "attributes",
          [](const Owner& o) { return AttributesToPython(o->attributes()); },
          "A copy of the attributes that were written, by name.")
      .def("get", AttributeOrDefault<Owner>, nb::arg("name"),
           "An attribute as written, or else its default, or else None.");
}

template <typename Part>
void BindPart(nb::class_<Handle<Part>>& type) {
  using Self = const Handle<Part>&;
  BindNameAndAttributes(type);
  type.def("__hash__", [](Self self) { return absl::Hash<Part>()(self.part); })
      .def("__repr__",
           [](Self self) {
             return nb::str("<{} {}{}>")
                 .format(nb::type<Handle<Part>>().attr("__name__"),
                         Str(self.part.name()),
                         self.part.is_erased() ? " (erased)" : "");
           })
      .def_prop_ro(
          "module", [](Self self) { return PyModule(SharedModule::Of(*self)); },
          "The module that holds it.")
      .def_prop_ro(
          "is_erased", [](Self self) { return self.part.is_erased(); },
          "If so, nearly everything else raises ErasedError.")
      .def_prop_ro(
          "callees", [](Self self) { return WrapAll(self->callees()); },
          "The computations that it calls.")
      .def_prop_ro(
          "source_position",
          [](Self self) -> Typed<"hlotext.values.SourcePosition | None"> {
            return ToPython(self->source_position());
          },
          "Where the text defines it. None if an edit made it.");
}

// For a method that gives instructions or computations.
template <typename Part, typename Result>
auto Parts(Result (Part::*method)() const) {
  return
      [method](const Handle<Part>& self) { return WrapAll((*self.*method)()); };
}

template <typename Owner>
std::optional<PyInstruction> InstructionNamed(const Owner& owner,
                                              const nb::str& name) {
  return WrapIfAny(owner->FindInstruction(Bytes(name)));
}

void BindInstructionEdges(nb::class_<PyInstruction>& type) {
  using Self = const PyInstruction&;
  type.def_prop_ro(
          "parent", [](Self i) { return Handle(i->parent()); },
          "The computation that holds it.")
      .def_prop_ro(
          "is_root", [](Self i) { return i->is_root(); },
          "Whether it is its computation's result.")
      .def_prop_ro("operands", Parts(&Instruction::operands), "In order.")
      .def_prop_ro("users", Parts(&Instruction::users),
                   "Those that have it as an operand, each once.")
      .def_prop_ro("control_predecessors",
                   Parts(&Instruction::control_predecessors),
                   "Those that must run before it.")
      .def_prop_ro("control_successors",
                   Parts(&Instruction::control_successors),
                   "Those that must run after it.")
      .def_prop_ro(
          "async_wrapped", [](Self i) { return WrapIfAny(i->async_wrapped()); },
          "Of an async-start, -update or -done: the operation that it runs.");
}

Typed<"dict[str, typing.Any] | str | None"> BackendConfigOf(
    const PyInstruction& instruction) {
  const BackendConfig* config = instruction->Get(attr::kBackendConfig);
  if (config == nullptr) return nb::object(nb::none());
  return Lookup("hlotext._config", "load")(Str(config->text));
}

template <typename T>
auto ValueOf(AttributeKey<T> key) {
  return [key](const PyInstruction& instruction) {
    const T* value = instruction->Get(key);
    return value == nullptr ? std::nullopt : std::optional(*value);
  };
}

void BindInstruction(nb::class_<PyInstruction>& type) {
  using Self = const PyInstruction&;
  BindPart(type);
  BindInstructionEdges(type);
  type.def_prop_ro(
          "opcode", [](Self i) { return Str(i->opcode_name()); },
          "Its spelling, such as \"all-reduce\".")
      .def_prop_ro(
          "is_collective", [](Self i) { return IsCollective(i->opcode()); },
          "Whether it exchanges data. True of a `-start`, not its `-done`.")
      .def_prop_ro(
          "shape", [](Self i) { return i->shape(); }, "Of its result.")
      .def_prop_ro("backend_config", BackendConfigOf,
                   "A dict if it is a JSON object, or else its text.")
      .def_prop_ro("literal", ValueOf(attr::kLiteral),
                   "The value of a constant; `literal.to_numpy()` is an array.")
      .def_prop_ro("sharding", ValueOf(attr::kSharding), "None if it has none.")
      .def_prop_ro("replica_groups", ValueOf(attr::kReplicaGroups),
                   "None if its opcode takes none.")
      .def_prop_ro(
          "metadata", [](Self i) -> Typed<"hlotext.values.Metadata"> {
            return ToPython(i->metadata());
          },
          "Where it came from in the program that was compiled.")
      .def_prop_ro(
          "stack_frames",
          [](Self i) -> Typed<"list[hlotext.values.StackFrame]"> {
            return ToPython(i->stack_frames());
          },
          "The program's calls that made it, innermost first.");
}

void BindComputation(nb::class_<PyComputation>& type) {
  using Self = const PyComputation&;
  BindPart(type);
  type.def_prop_ro(
          "is_entry", [](Self c) { return c->is_entry(); },
          "Whether it is its module's ENTRY.")
      .def_prop_ro("instructions", Parts(&Computation::instructions),
                   "In text order, in which each follows its operands.")
      .def_prop_ro("parameters", Parts(&Computation::parameters), "By number.")
      .def_prop_ro(
          "root", [](Self c) { return Handle(c->root()); },
          "The instruction that gives its result.")
      .def_prop_ro("callers", Parts(&Computation::callers),
                   "The instructions that call it, each once.")
      .def_prop_ro(
          "signature", [](Self c) -> Typed<"hlotext.values.ProgramShape"> {
            return ToPython(c->signature());
          },
          "The shapes of its parameters and root.")
      .def("post_order", Parts(&Computation::PostOrder),
           "The instructions in the order in which XLA prints them.")
      .def("find_instruction", InstructionNamed<PyComputation>, nb::arg("name"),
           "None if there is none of that name.");
}

void BindModule(nb::class_<PyModule>& type) {
  using Self = const PyModule&;
  BindNameAndAttributes(type);
  type.def("__hash__", [](Self m) { return absl::HashOf(m.shared.get()); })
      .def(
          "__repr__",
          [](Self m) { return Str(internal::Cat("<Module ", m->name(), ">")); })
      .def_prop_ro(
          "entry", [](Self m) { return Handle(m->entry()); },
          "The computation that runs first.")
      .def_prop_ro(
          "computations", [](Self m) { return WrapAll(m->computations()); },
          "In text order, in which each follows those that it calls.")
      .def_prop_ro(
          "instructions",
          [](Self m) {
            std::vector<PyInstruction> all;
            for (const Computation computation : m->computations()) {
              for (const Instruction i : computation.instructions()) {
                all.emplace_back(i);
              }
            }
            return all;
          },
          "Those of every computation, in text order.")
      .def(
          "post_order", [](Self m) { return WrapAll(m->PostOrder()); },
          "The computations in the order in which XLA prints them.")
      .def(
          "find_computation",
          [](Self m, const nb::str& name) {
            return WrapIfAny(m->FindComputation(Bytes(name)));
          },
          nb::arg("name"), "None if there is none of that name.")
      .def("find_instruction", InstructionNamed<PyModule>, nb::arg("name"),
           "The first of that name in the text, or None.");
}

}  // namespace

void BindGraph(GraphClasses& classes) {
  BindModule(classes.module);
  BindComputation(classes.computation);
  BindInstruction(classes.instruction);
}

}  // namespace hlo::python
