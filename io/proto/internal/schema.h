// Numbers of fields in XLA's protos. Those of attributes are in
// ir/proto_fields.def, and those of a value beside its codec.

#ifndef HLO_IO_PROTO_INTERNAL_SCHEMA_H_
#define HLO_IO_PROTO_INTERNAL_SCHEMA_H_

#include <cstdint>

namespace hlo::internal::proto {

struct HloSnapshot {
  enum Number : uint8_t {
    kHlo = 1,
    kArguments = 2,
    kResult = 3,
    kExecutionPlatform = 4,
  };
};

struct HloProto {
  enum Number : uint8_t { kModule = 1, kConfig = 2, kBufferAssignment = 3 };
};

struct ConfigProto {
  enum Number : uint8_t { kReplicaCount = 4, kNumPartitions = 5 };
};

struct ModuleProto {
  enum Number : uint8_t {
    kName = 1,
    kEntryName = 2,
    kComputations = 3,
    kProgramShape = 4,
    kId = 5,
    kEntryId = 6,
    kSchedule = 7,
    kRetiredParameterBinding = 9,
    kCrossProgramPrefetches = 10,
    kIsDynamic = 11,
    kSpmdOutputSharding = 12,
    kProfileInfo = 13,
    kSpmdParametersShardings = 14,
    kDeviceAssignment = 15,
    kUseAutoSpmdPartitioning = 16,
    kStackFrameIndex = 17,
    kRecoveryTable = 20,
    kDeviceType = 21,
    kPayloads = 22,
    kRuntimeId = 23,
  };
};

struct RecoveryProto {
  enum Number : uint8_t { kOriginal = 1, kReplacement = 2, kModule = 3 };
};

struct ComputationProto {
  enum Number : uint8_t {
    kName = 1,
    kInstructions = 2,
    kProgramShape = 4,
    kId = 5,
    kRootId = 6,
    kIsFusion = 7,
  };
};

struct InstructionProto {
  enum Number : uint8_t {
    kName = 1,
    kOpcode = 2,
    kShape = 3,
    kMetadata = 7,
    kLiteral = 8,
    kId = 35,
    kOperandIds = 36,
    kControlPredecessorIds = 37,
    kCalleeIds = 38,
    kFrontendAttributes = 68,
    kStatistics = 82,
  };
};

struct ShapeProto {
  enum Number : uint8_t {
    kElementType = 2,
    kDimensions = 3,
    kTupleShapes = 4,
    kLayout = 5,
    kIsDynamicDimension = 6,
  };
};

struct LayoutProto {
  enum Number : uint8_t {
    kMinorToMajor = 1,
    kRetiredFormat = 4,
    kTiles = 6,
    kElementSizeInBits = 7,
    kMemorySpace = 8,
    kDimLevelTypes = 9,
    kPhysicalShape = 10,
    kIndexType = 11,
    kPointerType = 12,
    kDimUnique = 13,
    kDimOrdered = 14,
    kMetadataPrefixBytes = 15,
    kTailPaddingAlignment = 16,
    kSplitConfigs = 17,
  };
};

struct ProgramShapeProto {
  enum Number : uint8_t { kParameters = 1, kResult = 2, kParameterNames = 3 };
};

struct LiteralProto {
  enum Number : uint8_t { kShape = 1, kTupleLiterals = 10, kDynamicSizes = 34 };
};

// The forms of replica groups, as fields of an instruction.
struct GroupsField {
  enum Number : uint8_t { kOldList = 49, kList = 87, kIota = 92, kMesh = 93 };
};

// An entry of any map.
struct MapEntry {
  enum Number : uint8_t { kKey = 1, kValue = 2 };
};

// Of a message that only wraps a list.
inline constexpr uint32_t kOnlyField = 1;

}  // namespace hlo::internal::proto

#endif  // HLO_IO_PROTO_INTERNAL_SCHEMA_H_
