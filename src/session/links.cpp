#include "session/links.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri::session {

std::string percentEncoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool isPlain =
        isLetter(c) || isDigit(c) || std::string_view("-._/,").find(c) != std::string_view::npos;
    encoded += isPlain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

static std::string linkToPattern(std::string_view name) {
  return fmt::format("http://127.0.0.1:{}/?pattern={}", defaultPort, percentEncoded(name));
}

std::string linkTo(const Survey& survey) { return linkToPattern(survey.exhibit); }

std::string linkTo(const Solution& solution) {
  return solution.apgcode.empty()
             ? ""
             : linkToPattern(solution.apgcode + "/" + solution.pattern.rule->text());
}

} // namespace petri::session
