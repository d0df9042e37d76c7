#pragma once

#include <cstring>
#include <functional>
#include <type_traits>
#include <utility>

#include "petri/cluster.h"
#include "petri/error.h"

namespace petri {

/// What a packet from rank 0 opens with. Each but the last gets one reply.
enum class Command { Open, Close, Write, Fill, Advance, Population, Bounds, Rows, Batch, Dismiss };

/// Values that are read in the order they were written. All ranks run the same program, so they go
/// as they lie in memory.
class Packet {
public:
  explicit Packet(std::string bytes = {}) : bytes_(std::move(bytes)) {}

  template <class... Values> static Packet of(const Values&... values) {
    Packet packet;
    (packet.put(values), ...);
    return packet;
  }

  template <class Value> void put(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }

  template <class Value> Value take() {
    if constexpr (std::is_same_v<Value, std::string>) {
      const auto size = take<std::size_t>();
      return bytes_.substr((at_ += size) - size, size);
    } else {
      Value value{};
      if (at_ + sizeof value > bytes_.size()) {
        throw Error(Subject::Other, "the ranks are not all running the same Petri");
      }
      std::memcpy(&value, &bytes_[at_], sizeof value);
      at_ += sizeof value;
      return value;
    }
  }

  bool isRead() const { return at_ == bytes_.size(); }
  const std::string& bytes() const { return bytes_; }

private:
  std::string bytes_;
  std::size_t at_ = 0;
};

/// What the work gives, or the error that it throws.
inline std::string replyOf(const std::function<Packet()>& work) {
  try {
    return Packet::of(true).bytes() + work().bytes();
  } catch (const Error& error) {
    return Packet::of(false, error.subject(), std::string(error.what())).bytes();
  } catch (const std::bad_alloc&) {
    return Packet::of(false, Subject::Size, std::string("a rank ran out of memory")).bytes();
  }
}

/// Throws the error that a reply holds.
inline Packet openReply(std::string reply) {
  Packet packet(std::move(reply));
  if (!packet.take<bool>()) {
    const auto subject = packet.take<Subject>();
    throw Error(subject, packet.take<std::string>());
  }
  return packet;
}

} // namespace petri
