#include "formats/clean_up.h"

#include <algorithm>
#include <utf8/checked.h>

#include "base/text.h"
#include "formats/source.h"

namespace petri {
namespace {

/// Which byte of each pair is the high one, if this is UTF-16.
std::optional<int> highByteOfUtf16(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return bytes[0] == '\xff' ? 1 : 0;
  }
  // With no mark, plain letters still leave every other byte zero.
  for (const int high : {0, 1}) {
    if (bytes.size() >= 4 && bytes[high] == 0 && bytes[2 + high] == 0 && bytes[1 - high] != 0) {
      return high;
    }
  }
  return std::nullopt;
}

std::string fromUtf16(std::string_view bytes, int high) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<std::uint8_t>(bytes[2 * i + high]) << 8 |
               static_cast<std::uint8_t>(bytes[2 * i + 1 - high]);
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::invalid_utf16&) {
    // Half of a surrogate pair can only be in a comment, which is no reason to refuse the cells.
    const auto isSurrogate = [](char16_t unit) { return unit >= 0xd800 && unit <= 0xdfff; };
    std::replace_if(units.begin(), units.end(), isSurrogate, u'?');
    return utf8::utf16to8(units);
  }
}

/// Takes one character. A byte that is not part of valid UTF-8 is read as Windows-1252, which
/// agrees with Latin-1 wherever that has a letter.
char32_t takeCharacter(std::string_view& bytes) {
  if (const std::optional<char32_t> code = takeUtf8(bytes)) {
    return *code;
  }
  const auto lead = static_cast<std::uint8_t>(bytes[0]);
  bytes.remove_prefix(1);
  constexpr std::u32string_view windows = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  return lead >= 0x80 && lead < 0xa0 ? windows[lead - 0x80] : lead;
}

bool isPlain(char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n'; }

/// Whether any byte passes the test, in a form that the compiler vectorises.
template <class Test> bool anyByte(std::string_view bytes, Test test) {
  std::uint8_t found = 0;
  for (const char byte : bytes) {
    found |= static_cast<std::uint8_t>(test(byte));
  }
  return found != 0;
}

std::string plainCharacters(std::string_view bytes, const std::string& source) {
  constexpr std::u32string_view spaces = U"\t\v\f\u00a0\u202f\u205f\u3000";
  constexpr std::u32string_view lineEnds = U"\r\u0085\u2028\u2029";
  constexpr std::u32string_view invisible =
      U"\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\x1a";
  const auto among = [](std::u32string_view set, char32_t code) {
    return set.find(code) != set.npos;
  };
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto plain =
        std::find_if_not(bytes.begin(), bytes.end(), [](char byte) { return isPlain(byte); }) -
        bytes.begin();
    text += bytes.substr(0, plain);
    bytes.remove_prefix(plain);
    if (bytes.starts_with("\r\n") || bytes.starts_with("\r\r\n")) {
      bytes.remove_prefix(1);
    } else if (bytes.starts_with('\0')) {
      if (bytes.find_first_not_of('\0') == bytes.npos && !text.empty()) {
        break; // Padding, from an old archive or the clipboard.
      }
      Source(text, source)
          .fail(text.data() + text.size(),
                "this is binary data, not a pattern; a picture must be a PNG or Netpbm file");
    } else if (!bytes.empty()) {
      const char32_t code = takeCharacter(bytes);
      if (among(spaces, code) || (code >= 0x2000 && code <= 0x200a)) {
        text += ' ';
      } else if (among(lineEnds, code)) {
        text += '\n';
      } else if (code >= U'\uff10' && code <= U'\uff19') { // Full-width digits.
        text += static_cast<char>(code - U'\uff10' + '0');
      } else if (!among(invisible, code)) {
        utf8::append(code == U'\u2212' ? U'-' : code, std::back_inserter(text));
      }
    }
  }
  return text;
}

/// Replaces a line's quote marks and code tags with spaces, and with them any prose outside.
void blankWrappers(char* first, char* end) {
  char* start = std::find_if(first, end, [](char c) { return c != '>' && c != ' '; });
  std::fill(first, start, ' ');
  if (start == end || *start == '#' || *start == '!') {
    return; // A comment is text, whatever it holds.
  }
  const std::string line = lower({start, static_cast<std::size_t>(end - start)});
  if ((line.starts_with("```") || line.starts_with("~~~")) && line.find('`', 3) == line.npos &&
      line.find('!') == line.npos) {
    std::fill(start, end, ' ');
    return;
  }
  std::size_t inside = 0;
  for (const std::string_view opening : {"[quote", "[code", "<pre", "<code"}) {
    if (const std::size_t at = line.find(opening, inside); at != line.npos) {
      inside = std::min(line.find(opening[0] == '[' ? ']' : '>', at), line.size() - 1) + 1;
    }
  }
  if (const std::size_t tick = line.find('`'); inside == 0 && tick < line.find('!')) {
    // A lone mark at the end of a line closes a span, and opens none.
    const std::size_t after = line.find_first_not_of("` ", tick);
    inside = after != line.npos ? after : 0;
  }
  std::fill(start, start + inside, ' ');
  for (const std::string_view closing : {"[/code]", "[/quote]", "</pre>", "</code>", "`"}) {
    std::fill(start + std::min(line.find(closing, inside), line.size()), end, ' ');
  }
}

} // namespace

std::string_view cleanUp(std::string_view bytes, std::string& storage, const std::string& source) {
  if (const std::optional<int> high = highByteOfUtf16(bytes)) {
    bytes = storage = fromUtf16(bytes, *high);
  }
  if (anyByte(bytes, [](char byte) { return !isPlain(byte); })) {
    bytes = storage = plainCharacters(bytes, source);
  }
  const std::string opening = lower(trim(bytes).substr(0, 16));
  for (const std::string_view tag : {"<!doctype", "<html", "<head", "<body", "<?xml"}) {
    if (opening.starts_with(tag)) {
      Source(bytes, source)
          .fail(
              trim(bytes).data(),
              "this is an HTML page, not a pattern; save the pattern's own file or copy its text");
    }
  }
  const auto wraps = [](char c) { return c == '>' || c == '`' || c == '~' || c == ']'; };
  if (!anyByte(bytes, wraps)) {
    return bytes;
  }
  if (bytes.data() != storage.data()) {
    storage = bytes;
  }
  for (char *line = storage.data(), *last = line + storage.size(); line < last;) {
    char* end = std::find(line, last, '\n');
    if (std::any_of(line, end, wraps)) {
      blankWrappers(line, end);
    }
    line = end + 1;
  }
  return storage;
}

} // namespace petri
