#include "server/files.h"

#include <zlib.h>

namespace petri::server {

File::File(std::string_view path, std::string bytes) : bytes_(std::move(bytes)) {
  for (const auto& [ending, type] :
       {std::pair(".html", "text/html; charset=utf-8"), std::pair(".js", "text/javascript"),
        std::pair(".css", "text/css"), std::pair(".wasm", "application/wasm"),
        std::pair(".svg", "image/svg+xml"), std::pair(".png", "image/png"),
        std::pair(".webmanifest", "application/manifest+json")}) {
    contentType_ = path.ends_with(ending) ? type : contentType_;
  }
}

std::string_view File::deflated() {
  if (!deflated_) {
    uLongf size = bytes_.size();
    std::string packed(size, '\0');
    const int outcome = compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                                 reinterpret_cast<const Bytef*>(bytes_.data()), bytes_.size());
    deflated_ = packed.substr(0, outcome == Z_OK ? size : 0);
  }
  return *deflated_;
}

} // namespace petri::server
