// Writes a ModuleDiff as lines for a person.

#include "hlo/analysis/diff/internal/text.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/analysis/diff/diff.h"
#include "hlo/analysis/diff/internal/excerpts.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/ir/module.h"
#include "hlo/printer/printer.h"
#include "hlo/shape/brief_text.h"

namespace hlo {
namespace internal {
namespace {

constexpr size_t kMaxValueSize = 100;
constexpr size_t kMaxInstructionSize = 240;
constexpr size_t kKeptAroundChange = 24;
constexpr size_t kMaxUsersNamed = 3;

// Returns the nearest offset at or before `offset` that does not split a
// character.
size_t CharacterStart(std::string_view text, size_t offset) {
  const auto continues = [](char c) { return (c & 0xC0) == 0x80; };
  while (offset > 0 && offset < text.size() && continues(text[offset])) {
    --offset;
  }
  return offset;
}

std::string Excerpt(std::string_view text, size_t begin, size_t size) {
  const size_t end = CharacterStart(text, std::min(text.size(), begin + size));
  begin = std::min(end, CharacterStart(text, begin));
  return Cat(begin > 0 ? "..." : "", text.substr(begin, end - begin),
             end < text.size() ? "..." : "");
}

std::string LineOf(Instruction instruction) {
  const std::optional<SourceRange> range = instruction.source_range();
  if (!range) return "";
  return Cat(instruction.parent().module().source().LineNumberAt(range->begin));
}

// Returns just one of the two if they are the same.
std::string BeforeAndAfter(std::string_view a, std::string_view b) {
  return a == b ? Cat(a) : Cat(a, " -> ", b);
}

template <typename Part>
std::string NamesOf(Part before, Part after) {
  return BeforeAndAfter(Cat("%", before.name()), Cat("%", after.name()));
}

std::string DescribeUsers(const std::vector<Instruction>& users) {
  std::string text;
  for (size_t i = 0; i < std::min(users.size(), kMaxUsersNamed); ++i) {
    Append(&text, i == 0 ? "%" : ", %", users[i].name());
  }
  if (users.size() > kMaxUsersNamed) {
    Append(&text, " and ", users.size() - kMaxUsersNamed, " more");
  }
  return text;
}

class DiffWriter {
 public:
  std::vector<DiffLine> Write(const ModuleDiff& diff) && {
    if (!diff.header.empty()) Line(kHeading, "header");
    WriteFields(diff.header, "  ");
    for (const ComputationChange& change : diff.computations) {
      if (change.before && change.after) {
        WriteComputation(change, *change.before, *change.after);
      } else if (change.before) {
        WriteWhole(kRemoved, "- ", *change.before, removed_);
      } else if (change.after) {
        WriteWhole(kAdded, "+ ", *change.after, added_);
      }
    }
    if (added_ + removed_ + changed_ > 0) {
      Line(kPlain, Cat(Counted(added_, "instruction"), " added, ", removed_,
                       " removed, ", changed_, " changed"));
    }
    return std::move(lines_);
  }

 private:
  using enum DiffLine::Kind;

  void Line(DiffLine::Kind kind, std::string_view start,
            std::string_view hlo = "", std::string_view end = "") {
    lines_.push_back({kind, EscapeForTerminal(start), EscapeForTerminal(hlo),
                      std::string(end)});
  }

  void WriteFields(const std::vector<FieldChange>& changes,
                   std::string_view indent) {
    for (const FieldChange& change : changes) {
      Line(kPlain, Cat(indent, change.field, ": "), DescribeValues(change));
    }
  }

  void WriteWhole(DiffLine::Kind kind, std::string_view sign,
                  Computation computation, int64_t& count) {
    const auto size = static_cast<int64_t>(computation.instructions().size());
    count += size;
    Line(kind, Cat(sign, "computation %", computation.name(), " (",
                   Counted(size, "instruction"), ")"));
  }

  void WriteWhole(DiffLine::Kind kind, std::string_view sign,
                  Instruction instruction, int64_t& count) {
    ++count;
    const bool is_vast =
        instruction.shape().subshape_count() > kMostSubshapesShown;
    std::string text = Print(instruction, {.print_large_constants = false,
                                           .print_metadata = false,
                                           .print_result_shape = !is_vast});
    if (is_vast)
      text.insert(text.find('=') + 2,
                  BriefShapeText(instruction.shape()) + " ");
    const std::string line = LineOf(instruction);
    Line(kind, sign, Excerpt(text, 0, kMaxInstructionSize),
         line.empty() ? "" : Cat("  (line ", line, ")"));
  }

  void WriteChanged(const InstructionChange& change, Instruction a,
                    Instruction b) {
    ++changed_;
    const std::string from = LineOf(a);
    const std::string to = LineOf(b);
    Line(kChanged, Cat("  ~ ", NamesOf(a, b), " = ", b.opcode_name(),
                       from.empty() || to.empty()
                           ? ""
                           : Cat("  (line ", BeforeAndAfter(from, to), ")")));
    WriteFields(change.fields, "      ");
  }

  void WriteReroutings(const ComputationChange& change) {
    absl::flat_hash_set<Instruction> unmatched;
    for (const InstructionChange& part : change.instructions) {
      if (part.before && !part.after) unmatched.insert(*part.before);
      if (part.after && !part.before) unmatched.insert(*part.after);
    }
    for (const auto& [before, after, users] : change.reroutings) {
      Line(kPlain,
           Cat("  operand of ", DescribeUsers(users), ": ",
               unmatched.contains(before) ? "removed %" : "%", before.name(),
               " -> ", unmatched.contains(after) ? "added %" : "%",
               after.name()));
    }
  }

  void WriteComputation(const ComputationChange& change, Computation a,
                        Computation b) {
    Line(kHeading,
         Cat("computation ", NamesOf(a, b),
             change.caller ? Cat(", called by %", change.caller->name()) : ""));
    for (const InstructionChange& part : change.instructions) {
      if (part.before && part.after) {
        WriteChanged(part, *part.before, *part.after);
      } else if (part.before) {
        WriteWhole(kRemoved, "  - ", *part.before, removed_);
      } else if (part.after) {
        WriteWhole(kAdded, "  + ", *part.after, added_);
      }
    }
    WriteReroutings(change);
    WriteFields(change.fields, "  ");
  }

  std::vector<DiffLine> lines_;
  int64_t added_ = 0;
  int64_t removed_ = 0;
  int64_t changed_ = 0;
};

}  // namespace

std::string DescribeValues(const FieldChange& change) {
  const std::string a = change.before.value_or("(none)");
  const std::string b = change.after.value_or("(none)");
  if (std::max(a.size(), b.size()) <= kMaxValueSize) return Cat(a, " -> ", b);
  const size_t head = std::ranges::mismatch(a, b).in1 - a.begin();
  const size_t tail =
      std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first -
      a.rbegin();
  const size_t begin = head - std::min(head, kKeptAroundChange);
  const auto excerpt = [&](std::string_view text) {
    const size_t end = std::max(head, text.size() - tail) + kKeptAroundChange;
    return Excerpt(text, begin, std::min(end - begin, kMaxValueSize));
  };
  return Cat(excerpt(a), " -> ", excerpt(b));
}

}  // namespace internal

std::vector<DiffLine> ModuleDiff::Lines() const {
  return internal::DiffWriter().Write(*this);
}

std::string ModuleDiff::ToString() const {
  std::string text;
  for (const DiffLine& line : Lines())
    internal::Append(&text, line.start, line.hlo, line.end, "\n");
  return text;
}

}  // namespace hlo
