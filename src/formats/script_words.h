#pragma once

// LifeViewer's scripts, as words. They stand between `[[` and `]]`, and are kept among a pattern's
// comments, so that every format that has comments keeps them.

#include <optional>

#include "petri/pattern.h"

namespace petri {

struct ScriptWord {
  /// With no quotation marks.
  std::string_view text;
  bool isQuoted;
  /// Which comment it is in.
  std::size_t comment;
};

/// Walks the words of all the scripts among some comments, which must outlive it.
class ScriptReader {
public:
  explicit ScriptReader(const std::vector<std::string>& comments);

  bool atEnd() const { return next_ == words_.size(); }
  /// Empty at the end, and before a quotation.
  std::string_view peek() const;
  const ScriptWord& take() { return words_[next_++]; }
  bool accept(std::string_view word);
  /// These take the next word only if it is of their kind. A number may be a fraction, such as 1/4.
  std::optional<double> number();
  std::optional<std::int64_t> whole();
  std::optional<std::string> quotation();

  std::size_t position() const { return next_; }
  std::span<const ScriptWord> words() const { return words_; }

private:
  std::vector<ScriptWord> words_;
  std::size_t next_ = 0;
};

/// Makes comments of the scripts in a text that lies outside a pattern's cells, up to any next
/// pattern. Those on `#` lines count only if `takesComments`. Gives where the last ends, or null.
const char* keepBareScripts(std::string_view text, bool takesComments, Pattern& pattern);

/// The comments with those words cut out. The words must point into them, in order.
std::vector<std::string> withoutWords(const std::vector<std::string>& comments,
                                      std::span<const ScriptWord> words);
/// The comments less their scripts.
std::vector<std::string> withoutScripts(const std::vector<std::string>& comments);

} // namespace petri
