#include <sstream>

#include "base/boxes.h"
#include "session/session.h"

namespace petri::session {
namespace {

/// Without this, a lack of memory would cut a file short in silence.
std::ostringstream strictStream() {
  std::ostringstream stream;
  stream.exceptions(std::ios::badbit);
  return stream;
}

} // namespace

Identity Session::identify() const {
  constexpr std::int64_t generations = 100'000;
  return petri::identify(universe_.snapshot(), generations, monitor());
}

const Census& Session::countSoups(const std::string& rule, const std::string& symmetry,
                                  std::uint64_t seed) {
  if (!census_) {
    // One core is left for the session that plays on meanwhile.
    census_.emplace(Soups{Rule::parse(rule.substr(0, rule.find(':'))), symmetry, seed},
                    Resources{.threads = std::max(universe_.threads() - 1, 1)});
  }
  census_->run(std::uint64_t{1} << 53, {.stop = &isInterrupted_, .seconds = 0.4});
  return *census_;
}

Written Session::write(const std::optional<std::string>& format) const {
  FileType type = format ? FileType(*format) : universe_.losslessType();
  type.withRuleFile = true; // The app has no folder to keep one in.
  const bool keepsTree =
      type.format.name == "macrocell" && universe_.losslessType().format.name == "macrocell";
  if (!keepsTree && universe_.population() > (format ? 1 << 26 : 1 << 24)) {
    throw Error(Subject::Other, "the pattern has too many cells for the app to write one by one");
  }
  std::ostringstream file = strictStream();
  const std::vector<std::string> warnings = universe_.write(file, type);
  return {Bytes::of(std::move(file).str()),
          warnings,
          setting_.title.empty() ? universe_.rule().text() : setting_.title,
          type.format.ending,
          universe_.generation(),
          universe_.population()};
}

Bytes Session::text(const std::string& format) const {
  std::ostringstream file = strictStream();
  universe_.write(file, FileType(format));
  return Bytes::of(std::move(file).str());
}

Bytes Session::render(const std::string& medium, const Shot& shot) const {
  std::ostringstream file = strictStream();
  petri::render(universe_, file, mediumFor(medium), shot, monitor());
  return Bytes::of(std::move(file).str());
}

Bytes Session::cells(const Box& box) const {
  const double count = volumeOf(box);
  if (count < 1 || count > 1 << 28) {
    throw Error(Subject::Size, "a box to read has from 1 to 2^28 cells");
  }
  std::vector<State> states(static_cast<std::size_t>(count));
  universe_.readRegion(box, 0, states);
  return Bytes::of(std::move(states));
}

} // namespace petri::session
