// Reads the computations of a large module on several threads.
//
// The text is cut where a computation seems to end, and each chunk but the
// first is read by a parser of its own, into a module of its own. Like a
// shortcut, that reports nothing and never changes a result: a chunk is adopted
// only if the first parser arrives at its very start, and it is plain that
// reading on would give the same. Otherwise the first parser does read on.

#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/block.h"
#include "hlo/base/internal/spelling_map.h"
#include "hlo/base/internal/threads.h"
#include "hlo/base/source.h"
#include "hlo/ir/attribute.h"
#include "hlo/ir/internal/module_data.h"
#include "hlo/ir/internal/opcode_info.h"
#include "hlo/ir/module.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/module_parser.h"
#include "hlo/parser/internal/reader.h"

namespace hlo::internal {
namespace {

// Returns where the last line of `text` that starts with a closing brace ends,
// give or take a block. Returns null if there is none.
const char* EndOfLastComputation(std::string_view text) {
  for (size_t at = text.size(); at > kBlockSize;) {
    at -= kBlockSize;
    const char* block = text.data() + at;
    if (Bits((LoadBlock(block - 1) == '\n') & (LoadBlock(block) == '}')) == 0)
      continue;
    const size_t end = text.find('\n', text.find("\n}", at - 1) + 1);
    if (end != std::string_view::npos) return text.data() + end;
  }
  return nullptr;
}

// Returns up to `count` chunks of about equal size. Cuts move back, since the
// largest computation is mostly the last.
std::vector<std::string_view> CutIntoChunks(std::string_view text,
                                            size_t count) {
  std::vector<std::string_view> chunks;
  for (; count > 1; --count) {
    const char* cut = EndOfLastComputation(text.substr(0, text.size() / count));
    if (cut == nullptr) continue;
    chunks.emplace_back(text.data(), cut);
    text.remove_prefix(chunks.back().size());
  }
  chunks.push_back(text);
  return chunks;
}

Reader ReaderOfChunk(const Reader& whole, const Source& text,
                     std::string_view chunk) {
  Reader reader(text, whole.source(),
                {.strict = whole.strict(), .max_errors = 1});
  reader.AdvanceTo(chunk.data());
  // The allowance is for the whole text.
  reader.spare_bytes() = 0;
  return reader;
}

}  // namespace

struct ModuleParser::Chunk {
  Chunk(const ModuleParser& first, std::string_view text)
      : text(text),
        reader(ReaderOfChunk(first.reader_, first.module_->parsed_text, text)),
        start(reader.cursor()),
        parser(reader, first.module_->parsed_text) {
    parser.is_chunk_ = true;
  }

  void Read() {
    if (reader.AtEnd() || parser.AtNextModule()) return;
    parser.Expect(text);
    parser.ReadComputationsBefore(Lexer::EndOf(text));
  }

  std::string_view text;
  Reader reader;
  const char* start;  // Where its first token is.
  ModuleParser parser;
};

std::vector<std::string_view> ModuleParser::PlanChunks() const {
  constexpr size_t kLeastBytesOfThread = size_t{16} << 20;
  const std::string_view rest(reader_.cursor(), reader_.end());
  const bool may_cut = is_first_in_text_ && recorder_ == nullptr &&
                       reader_.takes_shortcuts() && !lacks_callees_ &&
                       !lacks_parameters_;
  return CutIntoChunks(rest,
                       may_cut ? ThreadCount(reader_.options().jobs,
                                             rest.size() / kLeastBytesOfThread)
                               : 1);
}

void ModuleParser::ReadChunks(absl::Span<const std::string_view> texts) {
  std::deque<Chunk> chunks;
  for (const std::string_view text : texts.subspan(1))
    chunks.emplace_back(*this, text);
  ForEachOnThreads(texts.size(), texts.size(), [&](size_t i) {
    i == 0 ? ReadComputationsBefore(Lexer::EndOf(texts[0]))
           : chunks[i - 1].Read();
  });
  for (Chunk& chunk : chunks) {
    if (AtEndOfModule()) return;
    if (reader_.cursor() == chunk.start && CanAdopt(chunk.parser)) {
      Adopt(chunk.parser);
    } else if (reader_.cursor() < Lexer::EndOf(chunk.text)) {
      ReadComputationsBefore(Lexer::EndOf(chunk.text));
    }
  }
}

// Returns a stand-in for a callee from an earlier chunk. It has only a name, so
// the builder must have no cause to look inside.
std::optional<Computation> ModuleParser::BorrowCallee(
    std::string_view name, const InstructionDraft& caller) {
  const bool is_sugar_start = caller.opcode == Opcode::kAsyncStart &&
                              caller.wrapped != Opcode::kUnknown;
  if (!is_chunk_ || caller.shape == nullptr ||
      (IsAsync(caller.opcode) && !is_sugar_start)) {
    return std::nullopt;
  }
  borrowed_names_.push_back(name);
  return Access::Handle(module_->arena.New(ComputationRecord{.name = name}));
}

bool ModuleParser::CanAdopt(const ModuleParser& chunk) {
  const auto is_defined = [this](std::string_view name) {
    return computations_.Find(Spelling(name)) != nullptr;
  };
  const auto is_redefined = [&](const auto& entry) {
    return is_defined(entry.key());
  };
  // What follows an entry may be another module, and the names of inline
  // operands count those before them.
  return reader_.error_count() == 0 && entry_keyword_.empty() &&
         chunk.reader_.diagnostics().empty() &&
         chunk.inline_operand_counts_.empty() &&
         !chunk.module_->computations.empty() &&
         std::ranges::all_of(chunk.borrowed_names_, is_defined) &&
         std::ranges::none_of(chunk.computations_.entries(), is_redefined);
}

void ModuleParser::Adopt(ModuleParser& chunk) {
  for (AttributeRecord& attribute : chunk.module_->attribute_records)
    ReturnBorrowedCallees(attribute.value);
  for (const auto& entry : chunk.computations_.entries())
    computations_.Insert(Spelling(entry.key()), entry.value);
  entry_keyword_ = chunk.entry_keyword_;
  reader_.AdvanceTo(chunk.reader_.previous_end());
  module_->Absorb(std::move(chunk.module_));
}

void ModuleParser::ReturnBorrowedCallees(AttributeValue& value) {
  const auto real = [this](Computation callee) {
    return Access::Record(callee).module != nullptr
               ? callee
               : Access::Handle(*computations_.Find(Spelling(callee.name())));
  };
  if (const auto* callee = value.As<Computation>()) {
    value = Access::Borrow(module_->arena.New(real(*callee)));
  } else if (const auto* callees = value.As<ComputationList>()) {
    ComputationList list = *callees;
    std::ranges::transform(list, list.begin(), real);
    value = std::move(list);
  }
}

}  // namespace hlo::internal
