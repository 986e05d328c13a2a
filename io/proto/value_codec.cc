// Small values that are not a message field for field.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include "hlo/base/strings.h"
#include "hlo/io/proto/internal/codec.h"
#include "hlo/io/proto/internal/schema.h"
#include "hlo/ir/values.h"

namespace hlo::internal::proto {
namespace {

struct PayloadProto {
  enum Number : uint8_t { kValue = 1, kIndex = 2 };
};
struct SourceTargetProto {
  enum Number : uint8_t { kSource = 1, kTarget = 2 };
};
struct AliasEntryProto {
  enum Number : uint8_t {
    kOutputIndex = 1,
    kParameter = 2,
    kParameterIndex = 3,
    kKind = 4
  };
  enum Kind : uint8_t { kMayAlias = 1, kMustAlias = 2 };
};
struct AccuracyProto {
  enum Number : uint8_t { kMode = 1, kTolerance = 2 };
  enum Tolerance : uint8_t { kAbsolute = 1, kRelative = 2, kUlps = 3 };
};

}  // namespace

std::string_view DecodePayload(const Field& field) {
  Message in(field, "Payload");
  if (!in.Has(PayloadProto::kIndex)) return in[PayloadProto::kValue].Bytes();
  const int64_t index = in[PayloadProto::kIndex].Int();
  const auto& payloads = field.decoder().payloads;
  if (index >= 0 && index < std::ssize(payloads)) return payloads[index];
  field.decoder().Fail(DiagnosticCode::kUndefinedName,
                       Cat("the module has no payload ", index));
  return {};
}

void Decode(const Field& field, BackendConfig& value) {
  value.text = field.Bytes();
}
void Encode(Encoder& out, uint32_t number, const BackendConfig& value) {
  out.Bytes(number, value.text);
}

void Decode(const Field& field, FrontendAttributes& value) {
  field.ForEach([&](const Field& one) {
    Message entry(one, "FrontendAttributes.MapEntry");
    value[std::string(entry[MapEntry::kKey].Bytes())] =
        entry[MapEntry::kValue].Bytes();
  });
}
void Encode(Encoder& out, uint32_t number, const FrontendAttributes& value) {
  for (const auto& entry : value) {
    out.Message(number, [&] {
      out.String(MapEntry::kKey, entry.first);
      out.String(MapEntry::kValue, entry.second);
    });
  }
}

void Decode(const Field& field, IntLists& value) {
  field.ForEach([&](const Field& one) {
    Message pair(one, "SourceTarget");
    value.push_back({pair[SourceTargetProto::kSource].Int(),
                     pair[SourceTargetProto::kTarget].Int()});
  });
}
void Encode(Encoder& out, uint32_t number, const IntLists& value) {
  for (const IntList& pair : value) {
    if (pair.size() != 2) return out.Refuse("a list that is not a pair");
    out.Message(number, [&] {
      EncodeUnlessBlank(out, SourceTargetProto::kSource, pair[0]);
      EncodeUnlessBlank(out, SourceTargetProto::kTarget, pair[1]);
    });
  }
}

void Decode(const Field& field, ParameterAliases& value) {
  using enum AliasEntryProto::Number;
  field.ForEach([&](const Field& one) {
    Message in(one, "AliasEntryProto");
    const int64_t kind = in[kKind].Int();
    if (kind < 0 || kind > AliasEntryProto::kMustAlias)
      in[kKind].Fail(Cat("has the unknown value ", kind));
    value.aliases.push_back({Decoded<IntList>(in[kOutputIndex]),
                             in[kParameter].Int(),
                             Decoded<IntList>(in[kParameterIndex]),
                             kind == AliasEntryProto::kMustAlias});
  });
  // It is a set, which text has in order.
  std::ranges::sort(value.aliases, {}, [](const Alias& alias) {
    return std::tie(alias.output_index, alias.operand, alias.operand_index,
                    alias.must_alias);
  });
}
void Encode(Encoder& out, uint32_t number, const ParameterAliases& value) {
  using enum AliasEntryProto::Number;
  for (const Alias& alias : value.aliases) {
    out.Message(number, [&] {
      out.Ints(kOutputIndex, alias.output_index);
      EncodeUnlessBlank(out, kParameter, alias.operand);
      out.Ints(kParameterIndex, alias.operand_index);
      out.Int(kKind, alias.must_alias ? AliasEntryProto::kMustAlias
                                      : AliasEntryProto::kMayAlias);
    });
  }
}

void Decode(const Field& field, BufferDonors& value) {
  Decode<BufferDonor>(field, value);
  // So is this.
  std::ranges::sort(value, {}, [](const BufferDonor& donor) {
    return std::tie(donor.parameter, donor.index);
  });
  value.erase(std::unique(value.begin(), value.end()), value.end());
}
void Encode(Encoder& out, uint32_t number, const BufferDonors& value) {
  Encode<BufferDonor>(out, number, value);
}

void Decode(const Field& field, ResultAccuracy& value) {
  using enum ResultAccuracy::Mode;
  Message in(field, "ResultAccuracy");
  if (!in.Has(AccuracyProto::kTolerance)) {
    const int64_t mode = in[AccuracyProto::kMode].Int();
    if (mode != 0 && mode != 1)
      in[AccuracyProto::kMode].Fail(Cat("has the unknown value ", mode));
    value.mode = mode == 0 ? kDefault : kHighest;
    return;
  }
  Message tolerance(in[AccuracyProto::kTolerance], "ResultAccuracy.Tolerance");
  value = {kTolerance, Decoded<double>(tolerance[AccuracyProto::kAbsolute]),
           Decoded<double>(tolerance[AccuracyProto::kRelative]),
           tolerance[AccuracyProto::kUlps].Int()};
}
void Encode(Encoder& out, uint32_t number, const ResultAccuracy& value) {
  using enum ResultAccuracy::Mode;
  out.Message(number, [&] {
    if (value.mode != kTolerance)
      return out.Int(AccuracyProto::kMode, value.mode == kHighest ? 1 : 0);
    out.Message(AccuracyProto::kTolerance, [&] {
      out.Double(AccuracyProto::kAbsolute, value.absolute_tolerance);
      out.Double(AccuracyProto::kRelative, value.relative_tolerance);
      out.Int(AccuracyProto::kUlps, value.ulps);
    });
  });
}

}  // namespace hlo::internal::proto
