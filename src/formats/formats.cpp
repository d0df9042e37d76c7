// The list of formats. To add one, write its file and give it a line here.

#include "formats/formats.h"

#include <algorithm>
#include <fmt/format.h>

namespace petri {
namespace {

constexpr int all = Codec::Everything;
constexpr int allButStatesAndTime = Codec::Notes | Codec::TheRule | Codec::Position;

#ifdef PETRI_WITHOUT_ZLIB
constexpr std::string_view pngEnding;
#else
constexpr std::string_view pngEnding = ".png";
#endif

// clang-format off
constexpr std::array list{
    Codec{{"rle", "RLE", ".rle"}, "", all, isRleHeader, readRle, writeRle},
    Codec{{"rle3", "RLE3", ".rle3", 3}, "", all, isRle3Header, readRle3, writeRle3},
    Codec{{"macrocell", "Macrocell", ".mc"}, "", all, isMacrocellHeader, readMacrocell, writeMacrocell},
    Codec{{"plaintext", "Plaintext", ".cells"}, ".txt", Codec::Notes, nullptr, readRows, writePlaintext},
    Codec{{"life105", "Life 1.05", ".lif"}, ".life .l105", allButStatesAndTime, nullptr, readLife105, writeLife105},
    Codec{{"life106", "Life 1.06", "_106.lif"}, ".l106", Codec::Position, nullptr, readLife106, writeLife106},
    Codec{{"apgcode", "apgcode", ".apg"}, ".apgcode", 0, nullptr, readApgcode, nullptr},
    Codec{{"csv", "CSV matrix", ".csv"}, "", Codec::States, nullptr, readRows, writeCsv},
    Codec{{"points", "CSV list of cells", "_points.csv", 0}, "", Codec::Position | Codec::States, nullptr, readRows, writePoints},
    Codec{{"npy", "NumPy array", ".npy", 0}, "", Codec::States, nullptr, readNpy, writeNpy, isNpy},
    Codec{{"png", "PNG", pngEnding}, "", 0, nullptr, readPng, writePng, isPng},
    Codec{{"pbm", "PBM", ".pbm"}, "", 0, nullptr, readNetpbm, writePbm, isNetpbm},
    Codec{{"vox", "MagicaVoxel", ".vox", 3}, "", 0, nullptr, readVox, writeVox, isVox},
    Codec{{"mcell", "MCell", ""}, "", 0, isMcellHeader, readMcell, nullptr},
    Codec{{"dblife", "dbLife", ""}, "", 0, nullptr, readDbLife, nullptr},
    Codec{{"5s", "5S", ""}, "", 0, isShipLine, readShipLine, nullptr},
    Codec{{"zip", "Zip", ""}, "", 0, nullptr, readZip, nullptr, isZip},
};
// clang-format on

std::string listOf(std::string_view Format::* field) {
  std::vector<std::string> items;
  for (const Format& format : formats()) {
    items.emplace_back(format.*field);
  }
  return join(items, ", ");
}

Format formatNamed(std::string_view name) {
  for (const Format& format : formats()) {
    if (nameKey(name) == format.name || "." + lower(name) == format.ending) {
      return format;
    }
  }
  throw Error(Subject::Pattern, fmt::format("there is no format {}; choose from {}", quote(name),
                                            listOf(&Format::name)));
}

} // namespace

std::span<const Codec> codecs() { return list; }

const Codec& codecFor(const FileType& type) {
  const std::string_view name = formatNamed(type.format.name).name;
  return *std::find_if(list.begin(), list.end(),
                       [&](const Codec& codec) { return codec.format.name == name; });
}

std::span<const Format> formats() {
  static const std::vector<Format> writable = [] {
    std::vector<Format> found;
    for (const Codec& codec : list) {
      if (!codec.format.ending.empty()) {
        found.push_back(codec.format);
      }
    }
    return found;
  }();
  return writable;
}

FileType::FileType(std::string_view name, bool gzip) : format(formatNamed(name)), gzip(gzip) {}

FileType FileType::forPath(std::string_view path, const std::optional<std::string>& name) {
  std::string stem = lower(path);
  const bool gzip = stem.ends_with(".gz");
  stem.resize(stem.size() - (gzip ? 3 : 0));
  std::string_view found;
  std::size_t longest = 0;
  for (const Codec& codec : list) {
    std::vector<std::string_view> endings = splitWords(codec.otherEndings);
    endings.push_back(codec.format.ending);
    for (const std::string_view ending : endings) {
      if (ending.size() > longest && stem.ends_with(ending)) {
        found = codec.format.name;
        longest = ending.size();
      }
    }
  }
  if (!name && found.empty()) {
    throw Error(Subject::Pattern,
                fmt::format("the name must end in one of {}, and then perhaps .gz",
                            listOf(&Format::ending)),
                {std::string(path)});
  }
  return {name ? *name : found, gzip};
}

void FileType::requireHolds(int dimensions, int states) const {
  if (format.dimensions != 0 && format.dimensions != dimensions) {
    throw Error(Subject::Pattern,
                fmt::format("the {} format cannot hold a {}D pattern; use {}", format.name,
                            dimensions, usual(dimensions).format.ending));
  }
  if (states > 2 && (codecFor(*this).keeps & Codec::States) == 0) {
    throw Error(Subject::Pattern,
                fmt::format("the {} format has only two states, so it would lose "
                            "some; use {}",
                            format.name, dimensions == 2 ? ".rle or .mc" : ".rle3"));
  }
}

} // namespace petri
