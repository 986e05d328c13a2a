// iota   ::= '[' integers ']' ['T' '(' integers ')']
// mesh   ::= 'mesh' '[' [string '=' integer {',' ...}] ']'
//            [',' 'device_ids=' '(' (integers | iota) ')']
//          | 'maximal_mesh' '[' 'device_id=' integer ']'
// groups ::= '{' [list {',' list}] '}' | '[' integers ']' '<=' iota | mesh axes

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "hlo/base/diagnostic.h"
#include "hlo/base/strings.h"
#include "hlo/base/suggestion.h"
#include "hlo/ir/devices.h"
#include "hlo/parser/internal/device_order.h"
#include "hlo/parser/internal/reader.h"
#include "hlo/parser/internal/value_parser.h"

namespace hlo::internal {
namespace {

using enum DiagnosticCode;

// More than 63 axes of size 2 would overflow; the rest is room for size 1.
constexpr size_t kMaxMeshAxes = 256;

const Mesh::Axis* FindAxis(const Mesh& mesh, std::string_view name) {
  const auto axis = std::ranges::find(mesh.axes, name, &Mesh::Axis::name);
  return axis == mesh.axes.end() ? nullptr : &*axis;
}

// By its name, or else by its place: `'0'` is the first.
const Mesh::Axis* ResolveAxis(const Mesh& mesh, const std::string& name) {
  const Mesh::Axis* axis = FindAxis(mesh, name);
  size_t place = 0;
  const bool is_place = axis == nullptr && absl::SimpleAtoi(name, &place) &&
                        place < mesh.axes.size();
  return is_place ? &mesh.axes[place] : axis;
}

bool ReadMeshAxis(Reader& reader, Mesh& mesh) {
  const char* start = reader.cursor();
  Mesh::Axis axis;
  if (!reader.ReadString(axis.name) || !reader.Expect('=') ||
      !reader.ReadInt(axis.size)) {
    return false;
  }
  const std::string_view text = reader.TextFrom(start);
  if (mesh.axes.size() == kMaxMeshAxes) {
    return reader.Fail(kLimitExceeded, text,
                       Cat("a mesh may have ", kMaxMeshAxes, " axes at most"));
  }
  if (FindAxis(mesh, axis.name) != nullptr) {
    return reader.Fail(kRedefinition, text,
                       Cat("the mesh already has an axis ", Quoted(axis.name)));
  }
  mesh.axes.push_back(axis);
  return axis.size > 0 || reader.Fail(kMalformedValue, text,
                                      "an axis needs a size of at least 1");
}

bool ReadMeshDevices(Reader& reader, Mesh& mesh) {
  const char* start = reader.cursor();
  DeviceList& devices = mesh.device_ids.emplace();
  if (!reader.Expect('(') ||
      !(reader.At('[') ? ReadIotaDevices(reader, devices)
                       : reader.ReadInts(devices.ids)) ||
      !reader.Expect(')')) {
    return false;
  }
  DeviceList in_order = {.iota_dimensions = {1}};
  for (const Mesh::Axis& axis : mesh.axes) {
    in_order.iota_dimensions.push_back(axis.size);
  }
  if (!devices.size() || devices.size() != in_order.size()) {
    return reader.Fail(kMalformedValue, reader.TextFrom(start),
                       "the number of devices is not the size of the mesh");
  }
  if (devices.iota_dimensions.size() == 1) mesh.device_ids.reset();
  return true;
}

bool ReadAxisRef(Reader& reader, const Mesh& mesh, AxisRef& ref) {
  const char* start = reader.cursor();
  if (!reader.ReadString(ref.name)) return false;
  const Mesh::Axis* axis = ResolveAxis(mesh, ref.name);
  if (axis == nullptr) {
    const std::string_view quoted = reader.TextFrom(start);
    Suggestion suggestion(ref.name);
    for (const Mesh::Axis& known : mesh.axes) suggestion.Consider(known.name);
    return reader.WithFix(
        reader.Fail(kUndefinedName, quoted,
                    Cat("the axis ", Quoted(ref.name), " is not in the mesh",
                        suggestion.ToClause())),
        quoted.substr(1, quoted.size() - 2), suggestion.meant());
  }
  ref.name = axis->name;
  if (!reader.TryConsume(':')) return true;
  auto& [pre_size, size] = ref.sub_axis.emplace(AxisRef::SubAxis());
  if (!reader.Expect('(') || !reader.ReadInt(pre_size) || !reader.Expect(')') ||
      !reader.ReadInt(size)) {
    return false;
  }
  return (pre_size > 0 && size > 0 && axis->size % pre_size == 0 &&
          axis->size / pre_size % size == 0) ||
         reader.Fail(kMalformedValue, reader.TextFrom(start),
                     Cat(pre_size, " times ", size,
                         " does not divide the axis, of size ", axis->size));
}

bool ReadIotaGroups(Reader& reader, ReplicaGroups& groups) {
  groups.form = ReplicaGroups::Form::kIota;
  return reader.Expect('[') && reader.ReadInt(groups.iota_group_count) &&
         reader.Expect(',', "and the size of a group") &&
         reader.ReadInt(groups.iota_group_size) && reader.Expect(']') &&
         reader.Expect("<=") && ReadIotaDevices(reader, groups.iota_devices);
}

bool ReadMeshGroups(Reader& reader, ReplicaGroups& groups) {
  const char* start = reader.cursor();
  groups.form = ReplicaGroups::Form::kMesh;
  return Read(reader, groups.mesh) &&
         ReadAxes(reader, groups.mesh, groups.axes) &&
         (groups.group_size() != 1 ||
          reader.Tolerate(kNewSyntax, reader.TextFrom(start),
                          "mesh groups of one device are from August 2026"));
}

}  // namespace

bool ReadIotaDevices(Reader& reader, DeviceList& devices) {
  if (!reader.Expect('[') || !reader.ReadInts(devices.iota_dimensions) ||
      !reader.Expect(']')) {
    return false;
  }
  const auto rank = std::ssize(devices.iota_dimensions);
  IntList& order = devices.iota_permutation;
  const char* start = reader.cursor();
  if (rank == 1) {
    order = {0};
  } else if (!reader.Expect('T', "and the order of the dimensions") ||
             !reader.Expect('(') || !reader.ReadInts(order) ||
             !reader.Expect(')')) {
    return false;
  }
  if (std::ssize(order) != rank || std::ranges::min(order) < 0 ||
      std::ranges::max(order) >= rank) {
    return reader.Fail(
        kMalformedValue, reader.TextFrom(start),
        Cat("expected the numbers from 0 to ", rank - 1, " in some order"));
  }
  SimplifyIota(devices);
  return true;
}

bool AtMesh(const Reader& reader) {
  const std::string_view word = reader.PeekWord();
  return word == "mesh" || word == "maximal_mesh";
}

bool Read(Reader& reader, Mesh& mesh) {
  if (reader.TryConsumeWord("maximal_mesh")) {
    return reader.Expect('[') && reader.Expect("device_id=") &&
           reader.ReadInt(mesh.maximal_device.emplace()) && reader.Expect(']');
  }
  if (!reader.Expect("mesh") ||
      !reader.ReadList('[', ']', [&] { return ReadMeshAxis(reader, mesh); })) {
    return false;
  }
  const bool has_devices = reader.Try([&] {
    return reader.TryConsume(',') && reader.TryConsume("device_ids=");
  });
  return !has_devices || ReadMeshDevices(reader, mesh);
}

bool ReadAxes(Reader& reader, const Mesh& mesh, std::vector<AxisRef>& axes,
              bool* is_open) {
  return reader.ReadList('{', '}', [&] {
    if (is_open == nullptr || !reader.TryConsume('?')) {
      return ReadAxisRef(reader, mesh, axes.emplace_back());
    }
    *is_open = true;
    return reader.At('}') || reader.Expected("'}' after '?'");
  });
}

bool Read(Reader& reader, ReplicaGroups& groups) {
  if (reader.At('[')) return ReadIotaGroups(reader, groups);
  if (AtMesh(reader)) return ReadMeshGroups(reader, groups);
  return Read(reader, groups.groups);
}

}  // namespace hlo::internal
