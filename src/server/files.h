#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace petri::server {

/// One of the site's files.
class File {
public:
  File(std::string_view path, std::string bytes);

  const char* contentType() const { return contentType_; }
  std::string_view bytes() const { return bytes_; }
  /// It is compressed once, when this is first called. Empty if that would save nothing.
  std::string_view deflated();

private:
  const char* contentType_ = "application/octet-stream";
  std::string bytes_;
  std::optional<std::string> deflated_;
};

} // namespace petri::server
