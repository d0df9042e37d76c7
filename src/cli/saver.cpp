#include "saver.h"

#include <fstream>

#include "complaints.h"
#include "signals.h"

namespace petri::cli {

Saver::Saver(const std::string& path, const std::optional<std::string>& format,
             const Universe& universe, bool steps, std::vector<std::string> spared)
    : path_(path),
      output_(path, format, universe.grid().dimensions(), steps ? universe.rule().states() : 2),
      steps_(steps), spared_(std::move(spared)) {}

bool Saver::save(const Universe& universe) const {
  try {
    write(universe);
    return true;
  } catch (const Error& error) {
    say(error.what());
  } catch (const std::exception& error) {
    say(path_ + ": cannot write it: " + causeOf(error));
  }
  return false;
}

void Saver::write(const Universe& universe) const {
  const auto writer = [&](std::ostream& file, const FileType& type) {
    return universe.write(file, type);
  };
  try {
    output_.write(writer, isSaveGivenUp);
  } catch (const Error& error) {
    const int dimensions = universe.grid().dimensions();
    const FileType roomy = dimensions == 2 ? "macrocell" : "rle3";
    const std::string fallback = path_ + std::string(roomy.format.ending);
    const bool isTheFormatsFault = error.place().source.empty();
    if (!isTheFormatsFault || !steps_ || isStdout() ||
        output_.type().format.name == roomy.format.name ||
        (std::filesystem::exists(fallback) && findFallback(path_) != fallback)) {
      throw;
    }
    say(path_ + ": " + error.cause());
    Output(fallback, {}, dimensions, 2).write(writer, isSaveGivenUp);
    throw Error(Subject::Other, "the result is in " + fallback + " instead");
  }
  if (const std::optional<std::string> stale = isStdout() ? std::nullopt : findFallback(path_);
      stale && !isSpared(*stale) && std::filesystem::remove(*stale)) {
    say("removed " + *stale + ", which stood in for an older " + path_);
  }
}

bool Saver::isSpared(const std::string& path) const {
  return std::any_of(spared_.begin(), spared_.end(),
                     [&](const std::string& other) { return isSameFile(path, other); });
}

std::optional<std::string> Saver::findFallback(const std::string& path) {
  for (const auto& [ending, start] :
       {std::pair(".mc", "[M2] (petri)"), {".rle3", "3D version=1"}}) {
    std::string bytes(std::string_view(start).size(), '\0');
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path + ending, ignored) &&
        std::ifstream(path + ending).read(bytes.data(), std::ssize(bytes)) && bytes == start) {
      return path + ending;
    }
  }
  return std::nullopt;
}

} // namespace petri::cli
