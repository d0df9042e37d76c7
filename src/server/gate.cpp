#include "server/gate.h"

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/host_name.hpp>
#include <fmt/format.h>
#include <random>

#include "base/text.h"

namespace petri::server {

Gate::Gate(std::string_view host, bool isLoopback) : host_(lower(host)), isLoopback_(isLoopback) {
  std::random_device entropy;
  for (int bits = 0; bits < 128; bits += 32) {
    token_ += fmt::format("{:08x}", entropy());
  }
}

bool Gate::knowsHost(std::string_view header) const {
  const std::string name = lower(header.starts_with('[') ? splitOnce(header.substr(1), ']').first
                                                         : splitOnce(header, ':').first);
  boost::system::error_code isNoAddress;
  const auto address = boost::asio::ip::make_address(name, isNoAddress);
  if (!isNoAddress) {
    // A numeric address cannot be rebound. Behind NAT it is not one that this machine knows.
    return !isLoopback_ || address.is_loopback();
  }
  const std::string machine = lower(boost::asio::ip::host_name());
  return name == "localhost" || name == host_ ||
         (!isLoopback_ && (name == machine || name == machine + ".local"));
}

bool Gate::hasToken(std::string_view target) const {
  // A constant-time comparison, so that the delay of a refusal gives nothing away.
  const std::string_view given = parameterOf(target, "token");
  std::size_t difference = given.size() ^ token_.size();
  for (std::size_t index = 0; index < std::min(given.size(), token_.size()); ++index) {
    difference |= static_cast<unsigned char>(given[index] ^ token_[index]);
  }
  return difference == 0;
}

std::string_view parameterOf(std::string_view target, std::string_view name) {
  for (const std::string_view pair : split(splitOnce(target, '?').second, '&')) {
    if (const auto [key, value] = splitOnce(pair, '='); key == name) {
      return value;
    }
  }
  return {};
}

} // namespace petri::server
