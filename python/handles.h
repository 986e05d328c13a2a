// What Python's Module, Computation and Instruction hold.
//
// An edit holds the GIL from start to end, and takes the module's lock. So a
// reader is safe if it holds either. Making a Python object can let another
// thread run, so a reader copies a span before it wraps what is in it.

#ifndef HLO_PYTHON_HANDLES_H_
#define HLO_PYTHON_HANDLES_H_

#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <utility>
#include <vector>

#include "hlo/analysis/pattern/pattern.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/io/companions.h"
#include "hlo/ir/attribute_names.h"
#include "hlo/ir/module.h"
#include "hlo/parser/parser.h"
#include "hlo/python/gil.h"
#include "hlo/python/support.h"

namespace hlo::python {

class SharedModule : private Module {
 public:
  SharedModule(Module module, Diagnostics warnings)
      : Module(std::move(module)), warnings_(std::move(warnings)) {}

  // The part must belong to a SharedModule.
  static std::shared_ptr<SharedModule> Of(Computation part) {
    return static_cast<const SharedModule&>(part.module()).self_.lock();
  }
  static std::shared_ptr<SharedModule> Make(Module module,
                                            Diagnostics warnings) {
    auto shared =
        std::make_shared<SharedModule>(std::move(module), std::move(warnings));
    shared->self_ = shared;
    return shared;
  }
  static std::shared_ptr<SharedModule> Of(Instruction part) {
    return Of(part.parent());
  }

  const Module& module() const { return *this; }
  const Diagnostics& warnings() const { return warnings_; }
  // What XLA wrote beside the module holds until that is edited. Reading this
  // takes the GIL or the lock, as reading the module does.
  Companions& companions() { return companions_; }

  // Runs `read`, which must not touch Python, while other threads run.
  template <typename Function>
  auto Read(Function read) {
    const WithoutGil release;
    const std::shared_lock lock(mutex_);
    return read(module());
  }

  // The same with a second module, which may be this one.
  template <typename Function>
  auto ReadWith(SharedModule& other, Function read) {
    return Read([&](const Module& module) {
      std::shared_lock lock(other.mutex_, std::defer_lock);
      if (&other != this) lock.lock();
      return read(module, other.module());
    });
  }

  // Runs `edit`, which must not touch Python, once the readers are done.
  template <typename Function>
  auto Edit(const Function& edit) {
    const std::unique_lock lock(mutex_);
    companions_ = {};
    return edit(static_cast<Module&>(*this));
  }

 private:
  std::weak_ptr<SharedModule> self_;
  Diagnostics warnings_;
  Companions companions_;
  std::shared_mutex mutex_;
};

struct PyModule {
  explicit PyModule(Module module, Diagnostics warnings = {})
      : shared(SharedModule::Make(std::move(module), std::move(warnings))) {}
  explicit PyModule(std::shared_ptr<SharedModule> shared)
      : shared(std::move(shared)) {}

  const Module& operator*() const { return shared->module(); }
  const Module* operator->() const { return &shared->module(); }
  bool operator==(const PyModule&) const = default;

  std::shared_ptr<SharedModule> shared;
};

// An Instruction or Computation that keeps its module alive.
template <typename Part>
struct Handle {
  explicit Handle(Part part) : shared(SharedModule::Of(part)), part(part) {}

  // Raises if it has been erased.
  const Part& operator*() const {
    if (!part.is_erased()) return part;
    throw Failure{"ErasedError", internal::Cat(internal::Quoted(part.name()),
                                               " has been erased")};
  }
  const Part* operator->() const { return &**this; }
  bool operator==(const Handle&) const = default;

  // As SharedModule::Read(), of the part.
  template <typename Function>
  auto Read(Function read) const {
    return shared->Read([&](const Module&) { return read(**this); });
  }

  std::shared_ptr<SharedModule> shared;
  Part part;
};

using PyComputation = Handle<Computation>;
using PyInstruction = Handle<Instruction>;

template <typename Range>
auto WrapAll(const Range& parts) {
  return std::vector<Handle<typename Range::value_type>>(parts.begin(),
                                                         parts.end());
}

inline InstructionList UnwrapAll(const std::vector<PyInstruction>& handles) {
  InstructionList list;
  for (const PyInstruction& handle : handles) list.push_back(*handle);
  return list;
}

template <typename Part>
std::optional<Handle<Part>> WrapIfAny(std::optional<Part> part) {
  return part ? std::optional(Handle(*part)) : std::nullopt;
}

// Each returns the attribute that `name` means for that owner, if any.
inline auto FindAttribute(const Module&, std::string_view name) {
  return FindModuleAttribute(name);
}
inline auto FindAttribute(Computation, std::string_view name) {
  return FindComputationAttribute(name);
}
inline auto FindAttribute(Instruction instruction, std::string_view name) {
  return FindInstructionAttribute(instruction.opcode(), name);
}

// Raises ParseError unless all were read.
std::vector<PyModule> ModulesOrRaise(ParseResult result);

struct GraphClasses {
  nb::class_<PyModule> module;
  nb::class_<PyComputation> computation;
  nb::class_<PyInstruction> instruction;
};

// Each adds methods to the classes, or its own names to the extension.
void BindValues(nb::module_& extension);
void BindEditor(nb::module_& extension, GraphClasses& classes);
void BindGraph(GraphClasses& classes);
void BindText(nb::module_& extension, GraphClasses& classes);
void BindSourceMap(nb::module_& extension);
void BindDumps(nb::module_& extension);
void BindWriting(nb::module_& extension, GraphClasses& classes);
void BindPasses(nb::module_& extension, GraphClasses& classes);
void BindReproducers(nb::module_& extension, GraphClasses& classes);
void BindCosts(nb::module_& extension, GraphClasses& classes);
void BindTime(nb::module_& extension);
void BindWatch(nb::module_& extension);
void BindAdvice(nb::module_& extension);
void BindPatterns(nb::module_& extension);

// Of a Pattern or its text. Raises ParseError.
Pattern ToPattern(nb::handle pattern);

// `==` as in C++, and NotImplemented for another type.
template <typename T>
void BindEquality(nb::class_<T>& type) {
  type.def(
      "__eq__", [](const T& a, const T& b) { return a == b; },
      nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"));
}

}  // namespace hlo::python

#endif  // HLO_PYTHON_HANDLES_H_
