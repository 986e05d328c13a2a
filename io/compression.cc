#include "hlo/io/internal/compression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "hlo/base/source.h"
#include "hlo/base/strings.h"

namespace hlo::internal {
namespace {

// Takes the next piece of the output, and says whether to go on.
using PieceSink = absl::FunctionRef<bool(std::string_view)>;

constexpr size_t kPieceSize = size_t{128} << 10;

bool IsGzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

// A frame of data, or one to be skipped, with which pzstd starts.
bool IsZstd(std::string_view bytes) {
  return bytes.starts_with("\x28\xB5\x2F\xFD") ||
         (!bytes.empty() && (bytes[0] & 0xF0) == 0x50 &&
          bytes.substr(1).starts_with("\x2A\x4D\x18"));
}

absl::Status CannotUnpack(std::string_view format, std::string_view reason) {
  return absl::DataLossError(
      Cat("cannot unpack this ", format, " file: ", reason));
}

absl::Status Gunzip(std::string_view packed, PieceSink sink) {
  constexpr int kWithGzipHeader = 16;
  z_stream stream = {.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                     .avail_in = static_cast<uInt>(packed.size())};
  int status = inflateInit2(&stream, MAX_WBITS + kWithGzipHeader);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream,
                                                             inflateEnd);
  std::string piece(kPieceSize, '\0');
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = kPieceSize;
    status = inflate(&stream, Z_NO_FLUSH);
    if (!sink({piece.data(), kPieceSize - stream.avail_out})) return {};
    if (status != Z_STREAM_END) continue;
    // Another member may follow, or the zeros that pad a block.
    const std::string_view rest =
        packed.substr(packed.size() - stream.avail_in);
    if (rest.find_first_not_of('\0') == std::string_view::npos) return {};
    status = inflateReset(&stream);
  }
  if (status == Z_BUF_ERROR) return CannotUnpack("gzip", "it is cut short");
  return CannotUnpack("gzip", stream.msg ? stream.msg : zError(status));
}

absl::Status Unzstd(std::string_view packed, PieceSink sink) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
      ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (context == nullptr) return CannotUnpack("zstd", "out of memory");
  ZSTD_inBuffer in = {packed.data(), packed.size(), 0};
  std::string piece(kPieceSize, '\0');
  while (true) {
    ZSTD_outBuffer out = {piece.data(), piece.size(), 0};
    const size_t wanted = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(wanted)) {
      return CannotUnpack("zstd", ZSTD_getErrorName(wanted));
    }
    if (!sink({piece.data(), out.pos})) return {};
    if (in.pos < in.size) continue;
    if (wanted == 0) return {};
    if (out.pos < out.size) return CannotUnpack("zstd", "it is cut short");
  }
}

absl::Status UnpackTo(std::string_view packed, PieceSink sink) {
  return IsGzip(packed) ? Gunzip(packed, sink) : Unzstd(packed, sink);
}

}  // namespace

bool IsCompressed(std::string_view bytes) {
  return IsGzip(bytes) || IsZstd(bytes);
}

std::string UnpackStart(std::string_view packed) {
  std::string start;
  UnpackTo(packed, [&](std::string_view piece) {
    start += piece;
    return start.size() < kPieceSize;
  }).IgnoreError();
  return start;
}

// What is large is first only measured, so that a bomb fills no memory.
absl::StatusOr<Source> Unpack(const Source& packed, size_t max_size) {
  constexpr size_t kMostUnmeasured = size_t{64} << 20;
  max_size = std::min(max_size, Source::kMaxSize);
  std::string bytes;
  size_t size = 0;
  absl::Status status = UnpackTo(packed.text(), [&](std::string_view piece) {
    size += piece.size();
    if (size <= kMostUnmeasured) bytes += piece;
    return size <= max_size;
  });
  if (size > max_size) {
    return absl::OutOfRangeError(
        Cat("this file unpacks to more than the limit of ",
            max_size == Source::kMaxSize ? "4 GiB" : Cat(max_size, " bytes")));
  }
  if (status.ok() && size > bytes.size()) {
    bytes.clear();
    bytes.reserve(size);
    status = UnpackTo(packed.text(), [&](std::string_view piece) {
      bytes += piece;
      return true;
    });
  }
  if (!status.ok()) return status;
  return Source::FromText(bytes, std::string(packed.name()));
}

}  // namespace hlo::internal
