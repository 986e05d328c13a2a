// Protos written by hand, with numbers from XLA's schema and no code of ours.

#ifndef HLO_TESTS_IO_WIRE_TEXT_H_
#define HLO_TESTS_IO_WIRE_TEXT_H_

#include <cstdint>
#include <string>

#include "hlo/hlo.h"
#include "hlo/io/read.h"

namespace hlo::test {

inline std::string Varint(uint64_t value) {
  std::string bytes;
  for (; value > 127; value >>= 7) bytes += static_cast<char>(value | 128);
  return bytes + static_cast<char>(value);
}
inline std::string Int(uint32_t number, int64_t value) {
  return Varint(number << 3) + Varint(value);
}
inline std::string Sub(uint32_t number, const std::string& bytes) {
  return Varint(number << 3 | 2) + Varint(bytes.size()) + bytes;
}

// f32[4], with no layout.
inline std::string Vector() { return Int(2, 11) + Int(3, 4); }

// A field of a computation.
inline std::string Op(int64_t id, const std::string& name,
                      const std::string& opcode, const std::string& rest = "",
                      const std::string& shape = Vector()) {
  return Sub(
      2, Sub(1, name) + Sub(2, opcode) + Sub(3, shape) + Int(35, id) + rest);
}
inline std::string Operand(int64_t id) { return Int(36, id); }
inline std::string Callee(int64_t id) { return Int(38, id); }

// A field of a module. It has the parameter `x`, with the id 1, and then
// `body`.
inline std::string Function(int64_t id, const std::string& name,
                            const std::string& body = "", int64_t root = 1) {
  return Sub(3, Sub(1, name) + Op(1, "x", "parameter") + body + Int(5, id) +
                    Int(6, root));
}

// A module whose entry has the id 9.
inline std::string ModuleOf(const std::string& fields) {
  return Sub(1, "m") + fields + Sub(4, Sub(1, Vector()) + Sub(2, Vector())) +
         Int(6, 9);
}
// The entry is `main`, and its root has the id 2.
inline std::string EntryOf(const std::string& body,
                           const std::string& header = "") {
  return ModuleOf(Function(9, "main", body, 2) + header);
}

inline ParseResult ReadBytes(const std::string& bytes,
                             const ReadOptions& options = {}) {
  return Read(*Source::FromText(bytes, "f"), options);
}

// The diagnostics, and then the text of each module.
inline std::string Outcome(const std::string& bytes,
                           const ReadOptions& options = {}) {
  const ParseResult result = ReadBytes(bytes, options);
  std::string text = result.diagnostics.ToString();
  for (const Module& module : result.modules) text += Print(module);
  return text;
}

}  // namespace hlo::test

#endif  // HLO_TESTS_IO_WIRE_TEXT_H_
