// Reads an out-of-memory report by its keys and not by its lines, since a paste
// may have lost those, escaped them, or put a prefix before each.

#include "hlo/analysis/memory/out_of_memory.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/str_replace.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"
#include "hlo/io/memory_reports.h"
#include "hlo/parser/parser.h"
#include "hlo/parser/pasted/line_forms.h"
#include "hlo/shape/shape.h"
#include "hlo/shape/sizes.h"

namespace hlo {
namespace internal {
namespace {

using ListedBuffer = OutOfMemoryReport::Buffer;

constexpr std::string_view kSizeKey = "Size:";

// Undoes what strings, Markdown, HTML, syslog and word processors do to a text.
std::string Unescaped(std::string_view text) {
  return absl::StrReplaceAll(ToAbsl(text), {{"\\\\", "\\"},
                                            {"\\n", "\n"},
                                            {"\\t", "\t"},
                                            {"\\\"", "\""},
                                            {"\\_", "_"},
                                            {"\\[", "["},
                                            {"\\]", "]"},
                                            {"\\=", "="},
                                            {"<br>", "\n"},
                                            {"&quot;", "\""},
                                            {"&nbsp;", " "},
                                            {"&gt;", ">"},
                                            {"#012", "\n"},
                                            {"#011", "\t"},
                                            {"“", "\""},
                                            {"”", "\""},
                                            {"\u00a0", " "}});
}

// Returns what follows `key`, or nothing if it is not there.
std::string_view After(std::string_view key, std::string_view text) {
  const size_t at = text.find(key);
  return at == text.npos ? std::string_view()
                         : SkipLineSpaces(text.substr(at + key.size()));
}

std::string_view UpToAny(std::string_view ends, std::string_view text) {
  return text.substr(0, text.find_first_of(ends));
}

// Returns nothing if the string does not end on its line, as when that is
// wrapped.
std::string_view QuotedAfter(std::string_view key, std::string_view text) {
  text = After(Cat(key, "=\""), text);
  const std::string_view quoted = UpToAny("\"\n", text);
  return text.substr(quoted.size()).starts_with('"') ? quoted : "";
}

// Reads `2.00G`, `256.00MiB` or `512B`. All units are powers of 1024.
std::optional<int64_t> ReadSize(std::string_view text) {
  double number = 0;
  const char* end = text.data() + text.size();
  if (text.empty() || !absl::ascii_isdigit(text[0])) return std::nullopt;
  const auto [unit, error] =
      absl::from_chars(text.data(), end, number, absl::chars_format::fixed);
  const std::string_view rest = SkipLineSpaces({unit, end});
  const bool has_unit =
      LineStartsLike(rest, {"w"}) &&
      (rest.size() == 1 || !absl::ascii_islower(rest[1]) || rest[1] == 'i');
  const size_t power =
      has_unit ? std::string_view("KMGTP").find(rest[0]) : text.npos;
  if (power != text.npos)
    number = std::ldexp(number, 10 * static_cast<int>(power + 1));
  if (error != std::errc() || number >= 0x1p63) return std::nullopt;
  return std::llround(number);
}

// A tuple has spaces inside its brackets.
std::string_view ShapeAtStart(std::string_view text) {
  text = UpToAny("\"\n", text);
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    if (depth <= 0 && absl::ascii_isspace(text[i])) return text.substr(0, i);
  }
  return text;
}

// The shape gives the sizes exactly, if it comes to about what was printed.
void AddShape(std::string_view text, ListedBuffer& buffer) {
  const absl::StatusOr<Shape> shape = ParseShape(text);
  buffer.shape =
      shape.ok() ? shape->ToStringWithoutLayout() : std::string(text);
  if (!shape.ok() || !shape->is_array()) return;
  const int64_t padded = AllocatedSize(*shape).value_or(0);
  if (std::abs(padded - buffer.bytes) > buffer.bytes / 100) return;
  buffer.bytes = padded;
  buffer.is_rounded = false;
  buffer.padding_bytes =
      std::max<int64_t>(padded - ByteSize(*shape).value_or(padded), 0);
}

// `fields` runs from after one kSizeKey to the next.
std::optional<ListedBuffer> ReadBuffer(std::string_view fields) {
  fields = fields.substr(0, fields.find("====="));
  const std::optional<int64_t> bytes = ReadSize(SkipLineSpaces(fields));
  const std::string_view argument = After("Entry Parameter Subshape:", fields);
  const std::string_view shape =
      argument.empty() ? After("Shape:", fields) : argument;
  std::string_view label = After("XLA label:", fields);
  if (label.empty()) label = After("XLA Label:", fields);
  if (!bytes || (shape.empty() && label.empty())) return std::nullopt;
  if (label.starts_with('%')) label.remove_prefix(1);
  ListedBuffer buffer = {
      .bytes = *bytes,
      .padding_bytes = std::max<int64_t>(
          *bytes - ReadSize(After("Unpadded size:", fields)).value_or(*bytes),
          0),
      .kind = std::string(
          argument.empty()
              ? TrimLine(UpToAny("\"\n", After("Allocation type:", fields)))
              : "argument"),
      .label = std::string(UpToAny(" \"\t\r\n", label)),
      .op_name = std::string(QuotedAfter("op_name", fields))};
  const std::string_view file = QuotedAfter("source_file", fields);
  std::string_view line = After("source_line=", fields);
  line = line.substr(0, line.find_first_not_of("0123456789"));
  if (!file.empty() && !line.empty()) buffer.source = Cat(file, ":", line);
  AddShape(ShapeAtStart(shape), buffer);
  return buffer;
}

// Returns the `3` of `3. ` or `Buffer 3:` at the end of `before`, or nothing.
std::string_view RankIn(std::string_view before) {
  if (const size_t at = before.rfind("Buffer "); at != before.npos)
    return UpToAny(":", After("Buffer", before.substr(at)));
  before = TrimLine(before);
  if (!before.ends_with('.')) return {};
  before.remove_suffix(1);
  return before.substr(before.find_last_not_of("0123456789") + 1);
}

// Returns the size after the first of `phrases` that has one.
std::optional<int64_t> SizeAfter(
    std::initializer_list<std::string_view> phrases, std::string_view text) {
  for (const std::string_view phrase : phrases) {
    if (const std::optional<int64_t> size = ReadSize(After(phrase, text)))
      return size;
  }
  return std::nullopt;
}

void ReadTotals(std::string_view text, OutOfMemoryReport& report) {
  report.needed_bytes = SizeAfter(
      {". Used ", "usage >=", "total allocation:", "allocation with size ",
       "HLO temporaries ("},
      text);
  report.available_bytes =
      SizeAfter({" of "}, UpToAny("\n", After(". Used ", text)));
  if (!report.available_bytes)
    report.available_bytes = SizeAfter(
        {" and limit ", "available HBM (", "exceed memory (size="}, text);
  report.refused_bytes = SizeAfter(
      {"to allocate ", "to reserve ", "request for ", "Allocation (size="},
      text);
}

// A log often has one report twice, or once for each device. So a buffer counts
// only the first time that its rank comes.
void ReadBuffers(std::string_view text, OutOfMemoryReport& report) {
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, size_t>
      listed;
  std::string_view space;
  size_t start = 0;
  for (size_t at = text.find(kSizeKey); at != text.npos;) {
    const std::string_view before = text.substr(start, at - start);
    start = at + kSizeKey.size();
    at = text.find(kSizeKey, start);
    if (const auto heading = After("allocations in ", before); !heading.empty())
      space = UpToAny(": \n", heading);
    std::optional<ListedBuffer> buffer =
        ReadBuffer(text.substr(start, at - start));
    if (!buffer) continue;
    buffer->space = space;
    const std::string_view rank = RankIn(before);
    const auto [first, is_new] =
        listed.try_emplace({space, rank}, report.buffers.size());
    if (is_new || rank.empty()) {
      report.buffers.push_back(*std::move(buffer));
    } else if (const ListedBuffer& old = report.buffers[first->second];
               std::tie(old.bytes, old.shape) !=
               std::tie(buffer->bytes, buffer->shape)) {
      report.has_more_reports = true;
      return;
    }
  }
}

}  // namespace
}  // namespace internal

std::optional<OutOfMemoryReport> ReadOutOfMemoryReport(const Source& source) {
  const auto mentions = [&](std::string_view words) {
    return source.text().find(words) != std::string_view::npos;
  };
  if (mentions("ENTRY ")) return std::nullopt;
  const bool is_error =
      mentions("RESOURCE_EXHAUSTED") || mentions("ut of memory");
  if (!is_error && !mentions(internal::kSizeKey)) return std::nullopt;
  // A string inside a string is escaped twice.
  const std::string text =
      internal::Unescaped(internal::Unescaped(source.text()));
  OutOfMemoryReport report = {.file = std::string(source.name())};
  internal::ReadBuffers(text, report);
  // A module with no entry may speak of such an error in a comment.
  if (report.buffers.empty() && (!is_error || mentions(" parameter(")))
    return std::nullopt;
  internal::ReadTotals(text, report);
  return report;
}

}  // namespace hlo
