#include "hlo/export/pprof/pprof.h"

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/analysis/stack_profile.h"
#include "hlo/base/strings.h"
#include "hlo/base/utf8.h"
#include "hlo/report/quantity.h"
#include "protozero/pbf_writer.hpp"

namespace hlo {
namespace {

using protozero::pbf_writer;

// The numbers of the fields of profile.proto, by message.
enum ProfileField : uint8_t {
  kSampleType = 1,
  kSample = 2,
  kMapping = 3,
  kLocation = 4,
  kFunction = 5,
  kStringTable = 6,
  kDefaultSampleType = 14,
};
enum ValueTypeField : uint8_t { kType = 1, kUnit = 2 };
enum SampleField : uint8_t { kLocationIds = 1, kValues = 2 };
enum MappingField : uint8_t { kMappingId = 1, kHasFunctions = 7 };
enum LocationField : uint8_t {
  kLocationId = 1,
  kLocationMapping = 2,
  kLine = 4
};
enum LineField : uint8_t { kLineFunction = 1, kLineNumber = 2 };
enum FunctionField : uint8_t { kFunctionId = 1, kName = 2, kFileName = 4 };

class PprofWriter {
 public:
  explicit PprofWriter(std::string& out) : profile_(out) { Intern(""); }

  void Write(const StackProfile& profile) {
    std::vector<Quantity> units;
    for (size_t i = 0; i < profile.metrics.size(); ++i) {
      units.push_back(WriteMetric(profile, i));
    }
    WriteMapping();
    for (size_t i = 0; i < profile.frames.size(); ++i) {
      WriteFrame(profile.frames[i], i + 1);
    }
    for (const StackProfile::Sample& sample : profile.samples)
      WriteSample(sample, units);
  }

 private:
  // Fields may come in any order, so a string is written when it is first met.
  // No nested message may be open.
  int64_t Intern(std::string_view text) {
    const auto [entry, is_new] =
        strings_.try_emplace(std::string(text), strings_.size());
    if (is_new)
      profile_.add_string(kStringTable, internal::EscapeForTerminal(text));
    return entry->second;
  }

  // Returns what its values are to be divided by.
  Quantity WriteMetric(const StackProfile& profile, size_t metric) {
    Quantity total;
    for (const StackProfile::Sample& sample : profile.samples)
      total += sample.values[metric];
    Quantity unit = 1;
    int exponent = 0;
    for (; !(total / unit).ToInt64(); exponent += 3) unit *= 1000;
    const auto& [name, is_bytes, is_nanoseconds] = profile.metrics[metric];
    const int64_t type =
        Intern(exponent == 0 ? name : internal::Cat(name, "_e", exponent));
    const int64_t unit_name = Intern(exponent != 0    ? "count"
                                     : is_bytes       ? "bytes"
                                     : is_nanoseconds ? "nanoseconds"
                                                      : "count");
    if (metric == profile.main_metric)
      profile_.add_int64(kDefaultSampleType, type);
    pbf_writer value_type(profile_, kSampleType);
    value_type.add_int64(kType, type);
    value_type.add_int64(kUnit, unit_name);
    return unit;
  }

  // Without one that has its symbols, pprof looks for a binary.
  void WriteMapping() {
    pbf_writer mapping(profile_, kMapping);
    mapping.add_uint64(kMappingId, 1);
    mapping.add_bool(kHasFunctions, true);
  }

  uint64_t FunctionOf(const StackProfile::Frame& frame) {
    // Old metadata has a file and no function.
    const std::string_view base =
        std::string_view(frame.file).substr(frame.file.rfind('/') + 1);
    const int64_t name = Intern(
        frame.name.empty() ? internal::Cat(base, ":", frame.line) : frame.name);
    const int64_t file = Intern(frame.file);
    const auto [entry, is_new] =
        functions_.try_emplace({name, file}, functions_.size() + 1);
    if (is_new) {
      pbf_writer function(profile_, kFunction);
      function.add_uint64(kFunctionId, entry->second);
      function.add_int64(kName, name);
      function.add_int64(kFileName, file);
    }
    return entry->second;
  }

  void WriteFrame(const StackProfile::Frame& frame, uint64_t id) {
    const uint64_t function = FunctionOf(frame);
    pbf_writer location(profile_, kLocation);
    location.add_uint64(kLocationId, id);
    location.add_uint64(kLocationMapping, 1);
    pbf_writer line(location, kLine);
    line.add_uint64(kLineFunction, function);
    line.add_int64(kLineNumber, frame.line);
  }

  void WriteSample(const StackProfile::Sample& sample,
                   const std::vector<Quantity>& units) {
    std::vector<uint64_t> locations;
    for (const uint32_t frame : std::views::reverse(sample.stack)) {
      locations.push_back(frame + 1);
    }
    std::vector<int64_t> values;
    for (size_t i = 0; i < units.size(); ++i) {
      values.push_back((sample.values[i] / units[i]).ToInt64().value_or(0));
    }
    pbf_writer message(profile_, kSample);
    message.add_packed_uint64(kLocationIds, locations.begin(), locations.end());
    message.add_packed_int64(kValues, values.begin(), values.end());
  }

  pbf_writer profile_;
  absl::flat_hash_map<std::string, int64_t> strings_;
  absl::flat_hash_map<std::pair<int64_t, int64_t>, uint64_t> functions_;
};

}  // namespace

std::string PrintPprof(const StackProfile& profile) {
  std::string bytes;
  PprofWriter(bytes).Write(profile);
  return bytes;
}

}  // namespace hlo
