// Finds comments, and what each belongs to. The parser cannot report them: it
// takes a spelling that it has seen before whole, comments and all.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "hlo/base/internal/block.h"
#include "hlo/base/source.h"
#include "hlo/lexer/block_scanner.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/source_map/internal/map_data.h"
#include "hlo/parser/source_map/source_map.h"

namespace hlo::internal {
namespace {

using Placement = SourceComment::Placement;

// Whether `text` starts with `/*index=5*/` or `/*i0=1*/`.
bool AtIndexMark(std::string_view text) {
  const auto skip = [&](std::string_view start) {
    const bool is_there = text.starts_with(start);
    if (is_there) text.remove_prefix(start.size());
    return is_there;
  };
  const auto skip_number = [&] {
    const size_t size =
        std::min(text.find_first_not_of("0123456789"), text.size());
    text.remove_prefix(size);
    return size > 0;
  };
  return skip("/*i") && (skip("ndex") || skip_number()) && skip("=") &&
         skip_number() && skip("*/");
}

// Returns the next `//` or `/*` that starts no index mark, or the end. Metadata
// is full of lone slashes, so a block is searched for pairs.
size_t FindCommentMarks(std::string_view text, size_t start) {
  for (size_t block = start; block < text.size(); block += kBlockSize) {
    const Block first = LoadBlock(text.data() + block);
    const Block second = LoadBlock(text.data() + block + 1);
    for (uint32_t pairs =
             Bits((first == '/') & ((second == '/') | (second == '*')));
         pairs != 0; pairs &= pairs - 1) {
      const size_t pair = block + std::countr_zero(pairs);
      if (!AtIndexMark(text.substr(pair))) return pair;
    }
  }
  return text.size();
}

// It also stops at a zero byte.
const char* FindSlashOrQuote(const char* text) {
  return FindFirst(text, [](Block block) {
    return (block == '/') | (block == '"') | (block == '\'') | (block == 0);
  });
}

// Its value is kept as it is written, so what looks like a comment is in it.
bool IsVerbatim(const SourceNode& attribute, std::string_view comment) {
  if (!attribute.attribute()) return false;
  const AttributeValue& value = attribute.attribute()->value();
  if (const auto* pairs = value.As<FrontendAttributes>()) {
    return std::ranges::any_of(*pairs, [&](const auto& pair) {
      return pair.second.find(comment) != std::string_view::npos;
    });
  }
  const std::string_view text = value.As<RawText>() ? value.As<RawText>()->text
                                : value.As<BackendConfig>()
                                    ? value.As<BackendConfig>()->text
                                    : std::string_view();
  return text.find(comment.substr(0, 2)) != std::string_view::npos;
}

bool OwnsComments(const SourceNode& node) {
  return node.kind() == SourceNode::Kind::kInstruction ||
         node.kind() == SourceNode::Kind::kComputation ||
         node.kind() == SourceNode::Kind::kHeader;
}

class CommentFinder {
 public:
  explicit CommentFinder(const SourceMap& map)
      : map_(map), text_(SourceMapData::Of(map).module->parsed_text.text()) {}

  std::vector<SourceComment> FindAll() && {
    const char* end = text_.data() + map_.extent().end;
    const char* last = text_.data() + SourceMapData::Of(map_).comments_end;
    for (const char* next = text_.data() + map_.extent().begin;;) {
      next = FindSlashOrQuote(next);
      if (next >= std::min(end, last)) return std::move(comments_);
      next = *next == '/' ? TakeComment({next, end}) : SkipAnyString(next, end);
    }
  }

 private:
  // An apostrophe in text of another dialect may open nothing.
  const char* SkipAnyString(const char* quote, const char* end) const {
    if (*quote == '\'') {
      const SourceNode* node =
          map_.At(static_cast<uint32_t>(quote - text_.data()));
      end = node == nullptr ? quote + 1 : text_.data() + node->range().end;
    }
    const char* past = *quote == 0 ? nullptr : SkipString(quote, end);
    return past != nullptr ? past : *quote == '\'' ? end : quote + 1;
  }

  const char* TakeComment(std::string_view rest) {
    const std::string_view comment = rest.substr(0, CommentSize(rest));
    if (comment.empty())
      return rest.starts_with("/*") ? Lexer::EndOf(rest) : rest.data() + 1;
    if (AtIndexMark(comment)) return Lexer::EndOf(comment);
    const auto begin = static_cast<uint32_t>(comment.data() - text_.data());
    const SourceNode* around = map_.At(begin);
    if (around != nullptr && IsVerbatim(*around, comment))
      return text_.data() + around->range().end;
    comments_.push_back(WithOwner(
        {begin, begin + static_cast<uint32_t>(comment.size())}, around));
    return Lexer::EndOf(comment);
  }

  SourceComment WithOwner(SourceRange range, const SourceNode* around) const {
    if (around == nullptr || around->kind() == SourceNode::Kind::kBody) {
      const absl::Span<const SourceNode> nodes = map_.nodes();
      const SourceNode* next = std::ranges::lower_bound(
          nodes, range.begin, {},
          [](const SourceNode& node) { return node.range().begin; });
      const SourceNode* last = next == nodes.begin() ? nullptr : next - 1;
      while (last != nullptr && last != around && last->parent() != around)
        last = last->parent();
      if (last != nullptr && last != around && OwnsComments(*last) &&
          Trails(*last, range)) {
        return {range, last, Placement::kAfter};
      }
      if (next != nodes.end() && next->kind() == SourceNode::Kind::kFrameTables)
        ++next;
      if (next != nodes.end() && next->parent() == around)
        return {range, next, Placement::kBefore};
    }
    while (around != nullptr && !OwnsComments(*around))
      around = around->parent();
    return {range, around, Placement::kInside};
  }

  // Whether no line break comes between them, other comments aside.
  bool Trails(const SourceNode& node, SourceRange comment) const {
    uint32_t from = node.range().end;
    if (!comments_.empty() && comments_.back().range.begin >= from) {
      if (comments_.back().placement != Placement::kAfter) return false;
      from = comments_.back().range.end;
    }
    return text_.substr(from, comment.begin - from).find_first_of("\r\n") ==
           text_.npos;
  }

  const SourceMap& map_;
  const std::string_view text_;
  std::vector<SourceComment> comments_;
};

}  // namespace

size_t CommentSize(std::string_view text) {
  if (text.starts_with("//")) {
    return std::min(text.find_first_of({"\r\n\0", 3}), text.size());
  }
  const size_t close = text.starts_with("/*") ? text.find("*/", 2) : text.npos;
  return close == text.npos ? 0 : close + 2;
}

std::vector<SourceComment> FindComments(const SourceMap& map) {
  return CommentFinder(map).FindAll();
}

std::optional<std::vector<uint32_t>> FindCommentStarts(const Source& source) {
  const std::string_view text = source.text();
  std::vector<uint32_t> starts;
  // Strings are followed only as far as there is a pair of marks to decide on.
  const char* next = text.data();
  for (size_t pair = 0; (pair = FindCommentMarks(text, pair)) < text.size();
       pair = next - text.data()) {
    while (next <= &text[pair]) {
      next = FindSlashOrQuote(next);
      if (*next == '\'' || *next == '\0') return std::nullopt;
      const std::string_view rest(next, Lexer::EndOf(text));
      if (*next == '"') {
        next = SkipString(next, Lexer::EndOf(text));
        if (next == nullptr) return std::nullopt;
        continue;
      }
      const size_t size = CommentSize(rest);
      if (size == 0 && rest.starts_with("/*")) return std::nullopt;
      if (size > 0 && !AtIndexMark(rest))
        starts.push_back(static_cast<uint32_t>(next - text.data()));
      next += std::max<size_t>(size, 1);
    }
  }
  return starts;
}

uint32_t PastRestOfLine(std::string_view text, uint32_t offset) {
  for (size_t at = offset; at < text.size();) {
    if (text[at] == '\n') return static_cast<uint32_t>(at + 1);
    const bool is_space =
        text[at] == ' ' || text[at] == '\t' || text[at] == '\r';
    const size_t size = is_space ? 1 : CommentSize(text.substr(at));
    if (size == 0) return offset;
    at += size;
  }
  return static_cast<uint32_t>(text.size());
}

}  // namespace hlo::internal
