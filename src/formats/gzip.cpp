#include "formats/gzip.h"

#include "base/text.h"
#include "formats/source.h"

#ifdef PETRI_WITHOUT_ZLIB

namespace petri {

std::string gunzip(std::string_view /*bytes*/, std::uint64_t /*memory*/,
                   const std::string& source) {
  throw Error(Subject::Pattern, "this build cannot read gzip", {source});
}

void writeGzipped(std::ostream& /*out*/, const std::function<void(std::ostream&)>& /*write*/) {
  throw Error(Subject::Pattern, "this build cannot write gzip");
}

} // namespace petri

#else

#include <memory>
#include <ostream>
#include <vector>

#define ZLIB_CONST
#include <zlib.h>

namespace petri {
namespace {

constexpr int gzipWindow = 16 + MAX_WBITS;
constexpr std::size_t chunkBytes = 1 << 18;

/// Hands over the inflated bytes a chunk at a time.
void inflateAll(std::string_view bytes, const std::string& source,
                const std::function<void(std::string_view)>& receive) {
  z_stream stream{};
  if (inflateInit2(&stream, gzipWindow) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::vector<char> chunk(chunkBytes);
  while (true) {
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    const auto offered = stream.avail_in = static_cast<uInt>(std::min(bytes.size(), chunkBytes));
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = chunkBytes;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Error(Subject::Pattern,
                  status == Z_BUF_ERROR ? "the gzip data is cut off" : "the gzip data is damaged",
                  {source});
    }
    bytes.remove_prefix(offered - stream.avail_in);
    receive({chunk.data(), chunkBytes - stream.avail_out});
    if (status == Z_STREAM_END) {
      if (!isGzip(bytes)) {
        return;
      }
      inflateReset(&stream);
    }
  }
}

class Deflater final : public std::streambuf {
public:
  explicit Deflater(std::ostream& out) : out_(out) {
    if (deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, 8,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
    setp(input_.data(), input_.data() + chunkBytes);
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() override { deflateEnd(&stream_); }

  void drain(int flush) {
    stream_.next_in = reinterpret_cast<const Bytef*>(pbase());
    stream_.avail_in = static_cast<uInt>(pptr() - pbase());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
      stream_.avail_out = chunkBytes;
      deflate(&stream_, flush);
      out_.write(output_.data(), static_cast<std::streamsize>(chunkBytes - stream_.avail_out));
    } while (stream_.avail_out == 0);
    setp(input_.data(), input_.data() + chunkBytes);
  }

private:
  int_type overflow(int_type next) override {
    drain(Z_NO_FLUSH);
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
  }

  std::ostream& out_;
  z_stream stream_{};
  std::vector<char> input_ = std::vector<char>(chunkBytes);
  std::vector<char> output_ = std::vector<char>(chunkBytes);
};

} // namespace

void requireInflatable(std::uint64_t size, std::uint64_t memory, const std::string& source) {
  constexpr std::uint64_t maxInflated = std::uint64_t{1} << 29;
  if (const std::uint64_t limit = std::min(largestFile(memory), maxInflated); size > limit) {
    throw TooLarge("it inflates", limit, memory, {source});
  }
}

std::string gunzip(std::string_view bytes, std::uint64_t memory, const std::string& source) {
  // The size is found before anything is stored, so a bomb costs no memory. The file's own claim
  // is not trusted, since damage can make it anything.
  std::uint64_t size = 0;
  inflateAll(bytes, source, [&](std::string_view chunk) {
    size += chunk.size();
    requireInflatable(size, memory, source);
  });
  std::string text;
  text.reserve(size);
  inflateAll(bytes, source, [&](std::string_view chunk) { text += chunk; });
  return text;
}

void writeGzipped(std::ostream& out, const std::function<void(std::ostream&)>& write) {
  Deflater deflater(out);
  std::ostream plain(&deflater);
  plain.exceptions(std::ios::badbit); // Or it would hide what `out` throws.
  write(plain);
  deflater.drain(Z_FINISH);
}

} // namespace petri

#endif
