#pragma once

#include "view/image.h"

namespace petri {

/// Writes a looping GIF a frame at a time, each as what differs from the last. No GIF library is
/// packaged for WebAssembly, where the app needs this too.
class GifWriter {
public:
  /// Each pixel becomes the nearest of at most 255 colours.
  GifWriter(std::ostream& out, std::vector<Colour> colours, double rate);

  void add(const Image& image);
  void finish();

private:
  void begin(const Image& image);
  std::uint8_t indexOf(Colour colour);

  std::ostream& out_;
  std::vector<Colour> colours_;
  int hundredths_;
  /// A colour above its index, at a place given by its hash.
  std::vector<std::uint32_t> recent_;
  std::vector<std::uint8_t> shown_;
};

} // namespace petri
