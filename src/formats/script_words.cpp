#include "formats/script_words.h"

#include <cmath>

#include "base/text.h"
#include "formats/formats.h"

namespace petri {
namespace {

constexpr std::size_t maxScriptWords = 1 << 20;
constexpr double maxScriptNumber = 1e15;

/// Takes a word or a quotation off the front of a text that starts with one.
std::string_view takeWord(std::string_view& text, bool mayBeQuoted) {
  std::size_t end = std::min(text.find_first_of(" \t"), text.size());
  if (mayBeQuoted && text[0] == '"') {
    for (end = 1; end < text.size() && text[end] != '"';) {
      end += text[end] == '\\' ? 2 : 1;
    }
    end = std::min(end + 1, text.size());
  }
  const std::string_view word = text.substr(0, end);
  text = trim(text.substr(end));
  return word;
}

/// Gives each word of a line that is in a script, brackets included.
template <class Visit>
void forEachScriptWord(std::string_view line, bool& isInScript, Visit visit) {
  if (!isInScript && line.find("[[") == line.npos) {
    return;
  }
  for (line = trim(line); !line.empty();) {
    const std::string_view word = takeWord(line, isInScript);
    if (isInScript || word == "[[") {
      isInScript = word != "]]";
      visit(word);
    }
  }
}

} // namespace

ScriptReader::ScriptReader(const std::vector<std::string>& comments) {
  bool isInScript = false;
  for (std::size_t index = 0; index < comments.size(); ++index) {
    forEachScriptWord(comments[index], isInScript, [&](std::string_view word) {
      if (word[0] == '"') {
        word.remove_suffix(word.size() > 1 && word.ends_with('"') ? 1 : 0);
        words_.push_back({word.substr(1), true, index});
      } else if (word != "[[" && word != "]]") {
        words_.push_back({word, false, index});
      }
      if (words_.size() > maxScriptWords) {
        throw Error(Subject::Pattern, "the script has more words than the limit of 2^20");
      }
    });
  }
}

std::string_view ScriptReader::peek() const {
  return atEnd() || words_[next_].isQuoted ? std::string_view() : words_[next_].text;
}

bool ScriptReader::accept(std::string_view word) {
  const bool isNext = peek() == word;
  next_ += isNext ? 1 : 0;
  return isNext;
}

std::optional<double> ScriptReader::number() {
  const auto [above, below] = splitOnce(peek(), '/');
  const std::optional<double> numerator = parseReal(above);
  const std::optional<double> denominator = above.size() < peek().size() ? parseReal(below) : 1;
  if (!numerator || !denominator || *denominator == 0 ||
      std::abs(*numerator / *denominator) > maxScriptNumber) {
    return std::nullopt;
  }
  ++next_;
  return *numerator / *denominator;
}

std::optional<std::int64_t> ScriptReader::whole() {
  const std::optional<double> real = number();
  return real ? std::optional<std::int64_t>(std::llround(*real)) : std::nullopt;
}

std::optional<std::string> ScriptReader::quotation() {
  if (atEnd() || !words_[next_].isQuoted) {
    return std::nullopt;
  }
  std::string text;
  bool isEscaped = false;
  for (const char c : take().text) {
    if (isEscaped || c != '\\') {
      text += isEscaped && c == 'n' ? '\n' : c;
    }
    isEscaped = !isEscaped && c == '\\';
  }
  return text;
}

const char* keepBareScripts(std::string_view text, bool takesComments, Pattern& pattern) {
  const char* end = nullptr;
  bool isInScript = false;
  for (bool hasMore = text.find("[[") != text.npos; hasMore && !text.empty();) {
    std::string_view line = takeLine(text);
    hasMore = !takesComments || !isRleHeader(line);
    if (line.starts_with('#')) {
      line = takesComments ? splitOnce(line, ' ').second : "";
    }
    const char* first = nullptr;
    forEachScriptWord(line, isInScript, [&](std::string_view word) {
      first = first != nullptr ? first : word.data();
      end = word.data() + word.size();
    });
    if (first != nullptr && pattern.comments.size() < maxScriptWords) {
      pattern.comments.push_back(printable({first, static_cast<std::size_t>(end - first)}));
    }
  }
  return end;
}

std::vector<std::string> withoutWords(const std::vector<std::string>& comments,
                                      std::span<const ScriptWord> words) {
  std::vector<std::string> rest;
  auto word = words.begin();
  for (std::size_t index = 0; index < comments.size(); ++index) {
    std::string_view unread = comments[index];
    std::string kept;
    const bool isChanged = word != words.end() && word->comment == index;
    for (; word != words.end() && word->comment == index; ++word) {
      const auto start = static_cast<std::size_t>(word->text.data() - unread.data());
      kept += unread.substr(0, start);
      unread = trim(unread.substr(start + word->text.size()));
    }
    kept += unread;
    if (!isChanged || (!trim(kept).empty() && trim(kept) != "[[ ]]")) {
      rest.emplace_back(isChanged ? trim(kept) : kept);
    }
  }
  return rest;
}

std::vector<std::string> withoutScripts(const std::vector<std::string>& comments) {
  std::vector<ScriptWord> words;
  bool isInScript = false;
  for (std::size_t index = 0; index < comments.size(); ++index) {
    forEachScriptWord(comments[index], isInScript,
                      [&](std::string_view word) { words.push_back({word, false, index}); });
  }
  return withoutWords(comments, words);
}

} // namespace petri
