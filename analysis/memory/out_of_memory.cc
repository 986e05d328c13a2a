#include "hlo/analysis/memory/out_of_memory.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "hlo/analysis/facts/grouping.h"
#include "hlo/base/strings.h"
#include "hlo/report/figures.h"
#include "hlo/report/quantity.h"
#include "hlo/report/report.h"

namespace hlo {
namespace internal {
namespace {

using ListedBuffer = OutOfMemoryReport::Buffer;

Value UnlessEmpty(std::string_view text) {
  return text.empty() ? Value() : text;
}

Record ListedBufferRecord(const ListedBuffer& buffer) {
  return {{"bytes", buffer.bytes},
          {"is_rounded", buffer.is_rounded},
          {"padding_bytes", buffer.padding_bytes},
          {"shape", UnlessEmpty(buffer.shape)},
          {"space", UnlessEmpty(buffer.space)},
          {"kind", UnlessEmpty(buffer.kind)},
          {"label", UnlessEmpty(buffer.label)},
          {"op_name", UnlessEmpty(buffer.op_name)},
          {"source", UnlessEmpty(buffer.source)}};
}

std::string_view OriginOf(const ListedBuffer& buffer) {
  return buffer.source.empty() ? buffer.op_name : buffer.source;
}

Table ListedBufferTable(const std::vector<ListedBuffer>& buffers,
                        Quantity whole, size_t top) {
  auto groups = GroupAlike(buffers, [](const ListedBuffer& buffer) {
    return std::tuple(buffer.space, buffer.bytes, buffer.shape, buffer.kind,
                      OriginOf(buffer));
  });
  SortLargestFirst(groups, [](const auto& alike) {
    return Quantity(alike[0]->bytes) * std::ssize(alike);
  });
  return Table::Of("", "Largest buffers", groups, top, [&](const auto& alike) {
    const ListedBuffer& first = *alike[0];
    const Quantity count = std::ssize(alike);
    return Record{
        {"", "bytes", Value::Bytes(count * first.bytes)},
        {"", "share", Value::Share(count * first.bytes, whole)},
        {"", "padding", Value::Bytes(count * first.padding_bytes).UnlessZero()},
        {"", "count", count},
        {"", "shape", Value::Name(first.shape)},
        {"", "space", first.space},
        {"", "kind", first.kind},
        {"", "first", Value::Name(first.label)},
        {"", "source", Value::Name(OriginOf(first))}};
  });
}

}  // namespace
}  // namespace internal

Report ReportOf(const OutOfMemoryReport& report, RowLimit top) {
  using internal::ByteFigure;
  using internal::Cat;
  Quantity listed;
  Quantity padding;
  for (const OutOfMemoryReport::Buffer& buffer : report.buffers) {
    listed += buffer.bytes;
    padding += buffer.padding_bytes;
  }
  Report result = {
      .title = Cat("Out-of-memory report in ", report.file),
      .figures = {{"file", report.file},
                  {"needed_bytes", Value::Bytes(report.needed_bytes)},
                  {"available_bytes", Value::Bytes(report.available_bytes)},
                  {"refused_bytes", Value::Bytes(report.refused_bytes)},
                  {"listed_bytes", Value::Bytes(listed)},
                  {"padding_bytes", Value::Bytes(padding)}}};
  if (report.needed_bytes) {
    result.headlines.push_back(
        Cat("The program needs ", ByteFigure(*report.needed_bytes),
            report.available_bytes
                ? Cat(", and there is ", ByteFigure(*report.available_bytes))
                : ""));
  }
  if (report.refused_bytes)
    result.headlines.push_back(
        Cat("An allocation of ", ByteFigure(*report.refused_bytes), " failed"));
  if (report.buffers.empty()) {
    result.notes = {
        "It lists no buffers. Run again with XLA_FLAGS=--xla_dump_to=FOLDER, "
        "and then `hlo memory FOLDER`."};
  } else {
    result.headlines.push_back(
        Cat("It lists ", ByteFigure(listed), " in ",
            internal::Counted(std::ssize(report.buffers), "buffer"),
            padding > 0 ? Cat(", of which ", ByteFigure(padding), " is padding")
                        : ""));
    result.notes = {
        "XLA lists only the largest; the module after optimizations has them "
        "all."};
  }
  if (report.has_more_reports)
    result.notes.emplace_back("A later report in the text is left out.");
  result.tables = {
      Table::Of("buffers", "", report.buffers, top.main,
                internal::ListedBufferRecord),
      internal::ListedBufferTable(
          report.buffers,
          std::max<Quantity>(listed, report.needed_bytes.value_or(0)),
          top.main)};
  return result;
}

}  // namespace hlo
