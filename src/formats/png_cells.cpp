// A PNG of cells, at a pixel each. libpng reports an error by a long jump, so no frame that it
// jumps over may hold an object with a destructor.

#include "formats/formats.h"

#ifndef PETRI_WITHOUT_ZLIB
#include <cstring>
#include <ostream>
#include <png.h>

#include "formats/raster.h"
#include "formats/threshold.h"
#endif

namespace petri {

bool isPng(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

#ifdef PETRI_WITHOUT_ZLIB

Pattern readPng(Source& in) { in.fail(nullptr, "this build of Petri cannot read PNG; use PBM"); }

void writePng(std::ostream& /*out*/, const Pattern& /*pattern*/) {
  throw Error(Subject::Pattern, "this build of Petri cannot write PNG; use PBM");
}

#else

namespace {

/// The note by which a file says that black is alive, however much of it there is.
constexpr std::string_view ownNote{"Comment\0petri-cells 1", 21};

/// libpng's state, for reading or for writing.
class Png {
public:
  Png(bool reads, Place place)
      : png((reads ? png_create_read_struct : png_create_write_struct)(
            PNG_LIBPNG_VER_STRING, this, noteError, [](png_structp, png_const_charp) {})),
        info(png_create_info_struct(png)), place_(std::move(place)), reads_(reads) {}
  Png(const Png&) = delete;
  Png& operator=(const Png&) = delete;
  ~Png() {
    reads_ ? png_destroy_read_struct(&png, &info, nullptr) : png_destroy_write_struct(&png, &info);
  }

  /// Turns libpng's jump into an exception.
  template <class Calls> void run(Calls calls) {
    if (info == nullptr) {
      throw std::bad_alloc();
    }
    if (setjmp(png_jmpbuf(png)) != 0) {
      throw Error(Subject::Pattern,
                  (reads_ ? "the PNG is damaged: " : "cannot make the PNG: ") +
                      printable(message_.data()),
                  place_);
    }
    calls();
  }

  png_structp png;
  png_infop info;

private:
  static void noteError(png_structp png, png_const_charp message) {
    auto& kept = static_cast<Png*>(png_get_error_ptr(png))->message_;
    std::strncpy(kept.data(), message, kept.size() - 1);
    png_longjmp(png, 1);
  }

  Place place_;
  bool reads_;
  std::array<char, 200> message_{};
};

/// Decodes any PNG to grey and alpha, a row at a time.
class PngDecoder {
public:
  explicit PngDecoder(const Source& in) : in_(in), rest_(in.rest()), state_(true, {in.name()}) {
    state_.run([&] {
      png_structp png = state_.png;
      png_set_read_fn(png, &rest_, take);
      png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      // Notes and colour profiles would only be inflated and then ignored.
      png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png, state_.info);
    });
    requireModestPicture(width(), height(), {in.name()});
  }

  std::int64_t width() const { return png_get_image_width(state_.png, state_.info); }
  std::int64_t height() const { return png_get_image_height(state_.png, state_.info); }

  void visitRows(const std::function<void(std::span<const Pixel>)>& visit) {
    static_assert(sizeof(Pixel) == 2);
    int passes = 1;
    state_.run([&] {
      png_structp png = state_.png;
      png_set_expand(png);
      png_set_strip_16(png);
      png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
      png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
      passes = png_set_interlace_handling(png);
      png_read_update_info(png, state_.info);
    });
    // An interlaced picture has no whole row until its last pass.
    const std::int64_t rowsHeld = passes > 1 ? height() : 1;
    in_.requireRoom(width() * rowsHeld * sizeof(Pixel), nullptr);
    std::vector<Pixel> rows(width() * rowsHeld);
    for (int pass = 1; pass <= passes; ++pass) {
      for (std::int64_t y = 0; y < height(); ++y) {
        const std::span row = std::span(rows).subspan(y % rowsHeld * width(), width());
        state_.run([&] { png_read_row(state_.png, &row[0].grey, nullptr); });
        if (pass == passes) {
          visit(row);
        }
      }
    }
  }

private:
  static void take(png_structp png, png_bytep bytes, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) {
      png_error(png, "it is cut off");
    }
    std::memcpy(bytes, rest.data(), count);
    rest.remove_prefix(count);
  }

  const Source& in_;
  std::string_view rest_;
  Png state_;
};

/// An exception cannot pass through libpng, so it waits here.
struct PngOutput {
  std::ostream& out;
  std::exception_ptr failure;

  static void put(png_structp png, png_bytep bytes, std::size_t count) {
    auto& self = *static_cast<PngOutput*>(png_get_io_ptr(png));
    try {
      self.out.write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
    } catch (...) {
      self.failure = self.failure ? self.failure : std::current_exception();
    }
  }
};

} // namespace

Pattern readPng(Source& in) {
  const PngDecoder header(in);
  constexpr std::size_t noteWithin = 100;
  return readPixels(in, {header.width(), header.height(),
                         [&](const auto& visit) { PngDecoder(in).visitRows(visit); },
                         in.rest().substr(0, noteWithin).find(ownNote) != std::string_view::npos});
}

void writePng(std::ostream& out, const Pattern& pattern) {
  const Box box = rasterBoxOf(pattern);
  requireModestPicture(box.size.x, box.size.y, {});
  Png state(false, {});
  PngOutput output{out};
  const auto run = [&](auto calls) {
    state.run(calls);
    if (output.failure) {
      std::rethrow_exception(output.failure);
    }
  };
  run([&] {
    png_set_write_fn(state.png, &output, PngOutput::put, [](png_structp) {});
    png_set_IHDR(state.png, state.info, box.size.x, box.size.y, 1, PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(state.png, state.info);
    png_write_chunk(state.png, reinterpret_cast<png_const_bytep>("tEXt"),
                    reinterpret_cast<png_const_bytep>(ownNote.data()), ownNote.size());
    png_set_invert_mono(state.png);
  });
  std::string bits;
  forEachRasterRow(*pattern.cells, box, [&](std::span<const State> row) {
    packRow(row, bits);
    run([&] { png_write_row(state.png, reinterpret_cast<png_const_bytep>(bits.data())); });
  });
  run([&] { png_write_end(state.png, nullptr); });
}

#endif

} // namespace petri
