// sharding ::= '{' [single {',' single}] '}' | single
// single   ::= '{' (named | {part}) '}'
// part     ::= kind | 'device=' integer | 'devices=' '[' integers ']' devices
//            | 'last_tile_dim_replicate' | 'last_tile_dims=' '{' kinds '}'
//            | ('shard_as' | 'shard_like') integer | 'metadata=' metadata
// named    ::= mesh [','] (kind | '[' [axes {',' axes}] ']') {',' key '=' ...}

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/ir/devices.h"
#include "hlo/ir/sharding.h"
#include "hlo/ir/sharding_words.h"
#include "hlo/lexer/lexer.h"
#include "hlo/parser/internal/device_order.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/shape_parser.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;
using Kind = Sharding::Kind;

std::optional<Kind> TryConsumeKind(Reader& reader) {
  for (const std::string_view& word : kShardingKindWords) {
    if (reader.TryConsumeWord(word)) {
      return static_cast<Kind>(&word - kShardingKindWords.data());
    }
  }
  return std::nullopt;
}

// One block, or a list of them.
bool ReadShardingMetadata(Reader& reader, std::vector<Metadata>& metadata) {
  Lexer ahead = reader;
  if (ahead.TryConsume('{') && ahead.At('{')) return Read(reader, metadata);
  return Read(reader, metadata.emplace_back());
}

std::vector<AxisRef> AllAxes(const Mesh& mesh) {
  std::vector<AxisRef> axes;
  for (const Mesh::Axis& axis : mesh.axes) axes.push_back({axis.name});
  return axes;
}

bool ReadReduction(Reader& reader, NamedSharding& named) {
  const std::string_view word = reader.PeekWord();
  uint8_t index = 0;
  if (!ReadEnumerator(reader, {kReductionWords}, index)) return false;
  named.reduction = static_cast<NamedSharding::Reduction>(index);
  return reader.Tolerate(kNewSyntax, word,
                         "a reduction of unreduced axes is from August 2026");
}

// After the word `unreduced`: perhaps a reduction, and perhaps only some axes.
bool ReadUnreducedBody(Reader& reader, NamedSharding& named) {
  if (reader.TryConsume('=') && !reader.At('{') &&
      !ReadReduction(reader, named))
    return false;
  if (!reader.At('{')) {
    named.unreduced = AllAxes(named.mesh);
    return true;
  }
  const char* start = reader.cursor();
  return ReadAxes(reader, named.mesh, named.unreduced) &&
         reader.Tolerate(
             kNewSyntax, reader.TextFrom(start),
             "unreduced axes with no list of dimensions are from August 2026");
}

// What follows the mesh: a word for all its axes, or the dimensions.
bool ReadNamedBody(Reader& reader, NamedSharding& named) {
  reader.TryConsume(',');
  if (reader.TryConsumeWord("replicated")) return true;
  if (reader.TryConsumeWord("manual")) {
    named.manual = AllAxes(named.mesh);
    return true;
  }
  if (reader.TryConsumeWord("unreduced"))
    return ReadUnreducedBody(reader, named);
  return reader.ReadList('[', ']', [&] {
    auto& [axes, is_open] = named.dimensions.emplace_back();
    return ReadAxes(reader, named.mesh, axes, &is_open);
  });
}

bool ReadNamedField(Reader& reader, Sharding& sharding) {
  NamedSharding& named = sharding.named;
  const std::string_view key = reader.PeekKey();
  if (key.empty()) return reader.Expected("'name='");
  reader.ConsumeKey(key);
  if (key == "metadata") return ReadShardingMetadata(reader, sharding.metadata);
  if (key == "replicated")
    return ReadAxes(reader, named.mesh, named.replicated);
  if (key == "manual") return ReadAxes(reader, named.mesh, named.manual);
  if (key == "unreduced") {
    return (reader.At('{') || ReadReduction(reader, named)) &&
           ReadAxes(reader, named.mesh, named.unreduced);
  }
  return FailUnknownField(reader, key,
                          {"replicated", "unreduced", "manual", "metadata"});
}

bool ReadNamed(Reader& reader, Sharding& sharding) {
  sharding.kind = Kind::kNamed;
  NamedSharding& named = sharding.named;
  if (!Read(reader, named.mesh) ||
      (!named.mesh.maximal_device && !ReadNamedBody(reader, named))) {
    return false;
  }
  while (reader.TryConsume(',')) {
    if (!ReadNamedField(reader, sharding)) return false;
  }
  return reader.Expect('}', "to end the sharding");
}

// Reads the parts of a sharding without a mesh, which may come in any order,
// and then checks that they go together.
class PartsReader {
 public:
  PartsReader(Reader& reader, Sharding& sharding)
      : reader_(reader), sharding_(sharding) {}

  bool ReadAll(const char* start) {
    while (!reader_.TryConsume('}')) {
      if (!ReadPart()) return false;
    }
    const std::string_view fault = FindFault();
    if (!fault.empty()) {
      return reader_.Fail(kMalformedValue, reader_.TextFrom(start), fault);
    }
    sharding_.kind = kind_.value_or(Kind::kTiled);
    if (kind_ == Kind::kMaximal) sharding_.device = devices_[0];
    SimplifySubgroups(sharding_);
    return true;
  }

 private:
  bool ReadPart() {
    const std::string_view word = reader_.PeekWord();
    if (word.empty()) return reader_.Expected("a sharding or '}'");
    if (const std::optional<Kind> kind = TryConsumeKind(reader_)) {
      has_two_kinds_ = has_two_kinds_ || (kind_ && kind_ != kind);
      kind_ = kind;
      return true;
    }
    if (reader_.TryConsume("devices=")) return ReadTiles(word);
    if (reader_.TryConsume("device=")) {
      return reader_.ReadInt(devices_.emplace_back());
    }
    if (reader_.TryConsumeWord("last_tile_dim_replicate")) {
      sharding_.subgroups.push_back(Kind::kReplicated);
      return true;
    }
    if (reader_.TryConsume("last_tile_dims=")) return ReadSubgroups();
    if (reader_.TryConsume("metadata=")) {
      return ReadShardingMetadata(reader_, sharding_.metadata);
    }
    if (word == "shard_as" || word == "shard_like") {
      reader_.Consume(word);
      sharding_.group = {.is_exact = word == "shard_as"};
      return reader_.ReadInt(sharding_.group->id);
    }
    if (AtShape(reader_)) return SkipTileShape();
    return FailUnknownField(
        reader_, word,
        {"replicated", "maximal", "manual", "unreduced", "unknown", "device",
         "devices", "last_tile_dim_replicate", "last_tile_dims", "metadata",
         "shard_as", "shard_like"});
  }

  bool ReadTiles(std::string_view key) {
    if (!sharding_.tile_counts.empty()) {
      return reader_.FailRepeated(key);
    }
    return reader_.Expect('[') && reader_.ReadInts(sharding_.tile_counts) &&
           reader_.Expect(']') &&
           (reader_.TryConsume("<=")
                ? ReadIotaDevices(reader_, sharding_.devices)
                : reader_.ReadInts(sharding_.devices.ids));
  }

  bool ReadSubgroups() {
    return reader_.ReadList('{', '}', [&] {
      const std::string_view word = reader_.PeekWord();
      if (word.empty()) return reader_.Expected("a kind such as 'manual'");
      const std::optional<Kind> kind = TryConsumeKind(reader_);
      if (!kind || kind == Kind::kUnknown) {
        return FailUnknownField(reader_, word,
                                {"replicated", "manual", "unreduced"});
      }
      sharding_.subgroups.push_back(*kind);
      return true;
    });
  }

  bool SkipTileShape() {
    const char* start = reader_.cursor();
    Shape shape;
    return Read(reader_, shape) &&
           reader_.Tolerate(kOldSyntax, reader_.TextFrom(start),
                            "a tile shape in a sharding is from 2017 to 2018; "
                            "dropped, as it follows from the tiles");
  }

  std::string_view FindFault() const {
    const bool has_tiles = !sharding_.tile_counts.empty();
    if (has_two_kinds_) return "a sharding has one kind";
    if (kind_ && (has_tiles || !sharding_.subgroups.empty())) {
      return "a sharding of this kind has no tiles";
    }
    if (kind_ == Kind::kMaximal) {
      return devices_.size() == 1 ? "" : "'maximal' needs one 'device='";
    }
    if (!devices_.empty()) return "'device=' goes only with 'maximal'";
    if (!kind_ && !has_tiles) return "a sharding needs a kind or 'devices='";
    return sharding_.devices.ids.size() == 1
               ? "a list of devices needs two or more; use 'maximal' for one"
               : "";
  }

  Reader& reader_;
  Sharding& sharding_;
  std::optional<Kind> kind_;
  bool has_two_kinds_ = false;
  IntList devices_;
};

bool ReadSingle(Reader& reader, Sharding& sharding) {
  const char* start = reader.cursor();
  return reader.Expect('{', "to begin a sharding") &&
         (AtMesh(reader) ? ReadNamed(reader, sharding)
                         : PartsReader(reader, sharding).ReadAll(start));
}

}  // namespace

bool Read(Reader& reader, Sharding& sharding) {
  Lexer ahead = reader;
  if (!ahead.TryConsume('{') || !(ahead.At('{') || ahead.At('}'))) {
    return ReadSingle(reader, sharding);
  }
  sharding.kind = Kind::kTuple;
  return reader.ReadList('{', '}', [&] {
    return ReadSingle(reader, sharding.elements.emplace_back());
  });
}

bool Read(Reader& reader, ShardingDomain& domain) {
  const char* start = reader.cursor();
  int field_count = 0;
  return reader.ReadFields([&](std::string_view key) {
    ++field_count;
    if (key == "entry") return Read(reader, domain.entry);
    if (key == "exit") return Read(reader, domain.exit);
    if (key != "kind") {
      return FailUnknownField(reader, key, {"kind", "entry", "exit"});
    }
    std::string kind;
    return reader.ReadString(kind) &&
           (kind == "sharding" ||
            reader.FailAsForeign(reader.TextFrom(key.data()),
                                 Cat("unknown kind of domain ", Quoted(kind))));
  }) && (field_count == 3 ||
         reader.Fail(kMalformedValue, reader.TextFrom(start),
                     "a domain needs 'kind', 'entry' and 'exit'"));
}

}  // namespace hlo::internal
