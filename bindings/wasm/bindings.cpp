// A player for JavaScript, which trades messages with it. web/src/message.ts declares it.

#include <emscripten/bind.h>

#include "session/dispatcher.h"

namespace petri::session {
namespace {

using emscripten::val;

/// A copy, since a view would be spoilt when memory grows. Undefined for an empty report.
val messageOf(const Report& report) {
  const std::string message = encode(report);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(message.data());
  return message.empty()
             ? val::undefined()
             : val(emscripten::typed_memory_view(message.size(), bytes)).call<val>("slice");
}

Player* makePlayer(std::uint32_t mebibytes, int threads) {
  // That much is for the cells, and undo takes a third as much again.
  return new Player({.threads = threads, .memory = (std::uint64_t{mebibytes} << 20) / 3 * 4});
}

val obey(Player& player, const std::string& message) {
  return messageOf(dispatch(player, message));
}

val turn(Player& player) { return messageOf(player.turn()); }
double waitOf(Player& player) { return player.wait().value_or(-1); }

} // namespace

EMSCRIPTEN_BINDINGS(petri) {
  emscripten::class_<Player>("Player")
      .constructor(&makePlayer, emscripten::allow_raw_pointers())
      .function("obey", &obey)
      .function("turn", &turn)
      .function("wait", &waitOf);
}

} // namespace petri::session
