#pragma once

#include <cstring>
#include <functional>
#include <type_traits>
#include <utility>

#include "petri/cluster.h"
#include "petri/error.h"

namespace petri {

/// What a letter from rank 0 opens with. Each but the last gets one reply.
enum class Order { Open, Close, Write, Fill, Advance, Population, Bounds, Rows, Soups, Dismiss };

/// Values that are read in the order they were written. All ranks run the same program, so they go
/// as they lie in memory.
class Letter {
public:
  explicit Letter(std::string bytes = {}) : bytes_(std::move(bytes)) {}

  template <class... Values> static Letter of(const Values&... values) {
    Letter letter;
    (letter.put(values), ...);
    return letter;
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
inline std::string replyOf(const std::function<Letter()>& work) {
  try {
    return Letter::of(true).bytes() + work().bytes();
  } catch (const Error& error) {
    return Letter::of(false, error.subject(), std::string(error.what())).bytes();
  } catch (const std::bad_alloc&) {
    return Letter::of(false, Subject::Size, std::string("a rank ran out of memory")).bytes();
  }
}

/// Throws the error that a reply holds.
inline Letter openReply(std::string reply) {
  Letter letter(std::move(reply));
  if (!letter.take<bool>()) {
    const auto subject = letter.take<Subject>();
    throw Error(subject, letter.take<std::string>());
  }
  return letter;
}

} // namespace petri
