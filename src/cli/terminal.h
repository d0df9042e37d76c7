#pragma once

#include <string>
#include <vector>

namespace petri::cli {

/// Takes over the terminal, and gives it back as it was: at the end, on Ctrl-Z, and on any signal
/// that ends the program. There is one at a time.
class Terminal {
public:
  struct Size {
    int columns;
    int rows;

    friend bool operator==(const Size&, const Size&) = default;
  };

  /// Arrows are given as the letters of vi: h, j, k and l.
  using Keys = std::string;

  /// Throws unless stdout is a terminal.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  static Size size();
  /// Whether the screen has been another program's, or has changed size, since the last call.
  static bool wasDisturbed();
  /// Waits that long at most. A terminal that is gone gives `q`.
  Keys read(double seconds);
  static void write(std::string_view text);

private:
  /// The start of an escape sequence whose end is still to come.
  std::string pending_;
};

} // namespace petri::cli
