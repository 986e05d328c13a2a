// Finds what XLA wrote down beside a module: its buffer assignment, and the
// mesh of an earlier stage.

#ifndef HLO_IO_COMPANIONS_H_
#define HLO_IO_COMPANIONS_H_

#include <optional>
#include <string>
#include <string_view>

#include "hlo/analysis/memory/assignment.h"
#include "hlo/ir/devices.h"

namespace hlo {

// It reads other files only when it is asked, and finds nothing in one that is
// missing or damaged.
class Companions {
 public:
  // This has none.
  Companions() = default;
  // The module was read from `file`, with any BufferAssignmentProto in that.
  Companions(std::string file, std::string_view assignment_proto);

  // Returns that of the proto, or else of `NAME-buffer-assignment.txt`.
  std::optional<BufferAssignment> FindAssignment() const;

  // Returns the mesh, with the user's names, of the same module of the same
  // dump before optimizations.
  std::optional<Mesh> FindEarlierMesh() const;

 private:
  std::string file_;
  std::optional<BufferAssignment> in_proto_;
};

}  // namespace hlo

#endif  // HLO_IO_COMPANIONS_H_
