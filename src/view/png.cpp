#include <memory>
#include <ostream>

#include "petri/error.h"
#include "view/image.h"

#ifndef PETRI_WITHOUT_ZLIB
#include <png.h>
#endif

namespace petri {

#ifdef PETRI_WITHOUT_ZLIB

void writePng(std::ostream& /*out*/, const Image& /*image*/) {
  throw Error(Subject::Other, "this build of Petri cannot write PNG; a GIF may have one frame");
}

#else

void writePng(std::ostream& out, const Image& image) {
  static_assert(sizeof(Colour) == 3);
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = image.alphas.empty() ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA};
  const std::vector<std::uint8_t> rgba =
      image.alphas.empty() ? std::vector<std::uint8_t>() : image.rgba();
  const void* const pixels =
      rgba.empty() ? static_cast<const void*>(image.pixels.data()) : rgba.data();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would touch it all, and little of it is used.
  const std::unique_ptr<char[]> bytes(new char[size]);
  if (png_image_write_to_memory(&png, bytes.get(), &size, 0, pixels, 0, nullptr) == 0) {
    throw Error(Subject::Other, std::string("cannot make the PNG: ") + png.message);
  }
  out.write(bytes.get(), static_cast<std::streamsize>(size));
}

#endif

} // namespace petri
