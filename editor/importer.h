// Copies parts of one module into another:
//
//   Importer importer(source, target);
//   absl::StatusOr<Computation> copy = importer.Import(source.entry());
//
// Attributes, metadata, the text of other dialects, callees and stack frames
// are carried along, and a name is kept unless it is taken. The copies share
// nothing with the source. Time is linear in what is copied. As with an Editor,
// a refusal is InvalidArgument and changes nothing.

#ifndef HLO_EDITOR_IMPORTER_H_
#define HLO_EDITOR_IMPORTER_H_

#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "hlo/ir/module.h"

namespace hlo {
namespace internal {
class Copier;
class Extractor;
}  // namespace internal

// An importer remembers what it has copied, so a shared callee stays shared.
// The source may be the target, and then only an async-start, which cannot
// share its callee, gets a copy of it.
class Importer {
 public:
  Importer(const Module& source, Module& target);
  Importer(Importer&&) noexcept;
  Importer& operator=(Importer&&) noexcept;
  ~Importer();

  // Copies `computation` with all that it calls. A second call returns the
  // first copy.
  absl::StatusOr<Computation> Import(Computation computation);

  // Adds a copy to `into`, as Editor::AddInstruction() would. A parameter gets
  // the next number there. Control predecessors, and names in raw text, are
  // tied to their copies in `into`; where there is none, the edge is dropped.
  absl::StatusOr<Instruction> Import(Instruction instruction, Computation into,
                                     absl::Span<const Instruction> operands);

  // From now on, `copy` stands for `original`.
  absl::Status Map(Instruction original, Instruction copy);
  absl::Status Map(Computation original, Computation copy);

 private:
  friend class Editor;
  friend class internal::Extractor;

  Importer(internal::ModuleData& source, internal::ModuleData& target);

  std::unique_ptr<internal::Copier> copier_;
};

}  // namespace hlo

#endif  // HLO_EDITOR_IMPORTER_H_
