// A zip archive as Golly's collections have them: a pattern, with the rule files that it needs.

#include "formats/formats.h"

#ifdef PETRI_WITH_MINIZIP
#include <cstring>
#include <fmt/format.h>
#include <map>
#include <minizip/unzip.h>

#include "formats/gzip.h"
#include "rule/rule_file.h"
#endif

namespace petri {

bool isZip(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

#ifndef PETRI_WITH_MINIZIP

Pattern readZip(Source& in) {
  in.fail(nullptr, "this is a zip archive, which this build of Petri cannot read; unpack it and "
                   "open a file inside");
}

#else

namespace {

/// Lets minizip read bytes that are in memory.
struct MemoryFile {
  std::string_view bytes;
  std::uint64_t at = 0;

  zlib_filefunc64_def functions() {
    zlib_filefunc64_def all{};
    all.opaque = this;
    all.zopen64_file = [](void* self, const void* /*name*/, int /*mode*/) { return self; };
    all.zclose_file = all.zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; };
    all.ztell64_file = [](void* self, void* /*stream*/) -> ZPOS64_T { return of(self).at; };
    all.zread_file = [](void* self, void* /*stream*/, void* to, uLong size) -> uLong {
      const std::string_view part = of(self).bytes.substr(of(self).at, size);
      std::copy(part.begin(), part.end(), static_cast<char*>(to));
      of(self).at += part.size();
      return part.size();
    };
    all.zseek64_file = [](void* self, void* /*stream*/, ZPOS64_T offset, int origin) -> long {
      MemoryFile& file = of(self);
      offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? file.at : 0;
      offset += origin == ZLIB_FILEFUNC_SEEK_END ? file.bytes.size() : 0;
      file.at = std::min<std::uint64_t>(offset, file.bytes.size());
      return file.at == offset ? 0 : -1;
    };
    return all;
  }

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
};

struct Entry {
  std::string path;
  unz64_file_pos position;

  std::string name() const { return path.substr(path.rfind('/') + 1); }
  bool endsInAny(std::string_view endings) const {
    const std::vector<std::string_view> all = splitWords(endings);
    return std::any_of(all.begin(), all.end(),
                       [&](std::string_view ending) { return lower(path).ends_with(ending); });
  }
};

class Archive {
public:
  explicit Archive(const Source& in) : in_(in), file_{in.rest()} {
    zlib_filefunc64_def functions = file_.functions();
    zip_.reset(unzOpen2_64("archive", &functions));
    require(zip_ != nullptr);
    constexpr std::size_t maxEntries = 65535;
    for (int status = unzGoToFirstFile(zip_.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip_.get())) {
      std::array<char, 1024> path{};
      unz64_file_pos position{};
      require(status == UNZ_OK && unzGetFilePos64(zip_.get(), &position) == UNZ_OK &&
              unzGetCurrentFileInfo64(zip_.get(), nullptr, path.data(), path.size() - 1, nullptr, 0,
                                      nullptr, 0) == UNZ_OK);
      if (entries_.size() == maxEntries) {
        in.fail(nullptr, "the archive is beyond the limit of 65535 files");
      }
      entries_.push_back({printable(path.data()), position});
    }
    // Folders, and what a Mac hides beside each file.
    std::erase_if(entries_, [](const Entry& entry) {
      return entry.name().empty() || entry.name().starts_with('.');
    });
  }

  const std::vector<Entry>& entries() const { return entries_; }
  std::string sourceOf(const Entry& entry) const { return in_.name() + "/" + entry.path; }

  std::string read(const Entry& entry) const {
    unz64_file_pos position = entry.position; // Older minizips take no pointer to a constant.
    unz_file_info64 info{};
    require(unzGoToFilePos64(zip_.get(), &position) == UNZ_OK &&
            unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) ==
                UNZ_OK);
    if ((info.flag & 1) != 0) {
      in_.fail(nullptr, "the archive needs a password; unpack it and open a file inside");
    }
    requireInflatable(info.uncompressed_size, in_.memory(), sourceOf(entry));
    require(unzOpenCurrentFile(zip_.get()) == UNZ_OK);
    std::string bytes(info.uncompressed_size, '\0');
    const int count = unzReadCurrentFile(zip_.get(), bytes.data(), bytes.size());
    require(unzCloseCurrentFile(zip_.get()) == UNZ_OK && count == std::ssize(bytes));
    return bytes;
  }

private:
  void require(bool isSound) const {
    if (!isSound) {
      in_.fail(nullptr, "the zip archive is empty, cut off or damaged");
    }
  }

  const Source& in_;
  MemoryFile file_;
  std::unique_ptr<void, int (*)(unzFile)> zip_{nullptr, unzClose};
  std::vector<Entry> entries_;
};

/// The entries with a pattern's own ending, or failing those with one that other files have too.
std::vector<Entry> patternsAmong(const std::vector<Entry>& entries) {
  std::vector<Entry> found;
  for (const std::string_view endings :
       {".rle .rle3 .mc .cells .lif .life .l105 .l106 .l .mcl .apg .apgcode .gz",
        ".csv .json .npy .vox .pbm .pgm .ppm", ".txt .png"}) {
    std::copy_if(entries.begin(), entries.end(), std::back_inserter(found),
                 [&](const Entry& entry) {
                   return entry.endsInAny(endings) &&
                          lower(entry.name()).find("readme") == std::string::npos;
                 });
    if (!found.empty()) {
      break;
    }
  }
  return found;
}

} // namespace

Pattern readZip(Source& in) {
  const Archive archive(in);
  const std::vector<Entry>& entries = archive.entries();
  const std::vector<Entry> patterns = patternsAmong(entries);
  const auto script = std::find_if(entries.begin(), entries.end(), [](const Entry& entry) {
    return entry.endsInAny(".lua .py .pl");
  });
  if (patterns.empty()) {
    in.fail(nullptr,
            script != entries.end()
                ? "the archive holds a script but no pattern, and Petri does not run scripts"
                : "no pattern found in the archive");
  }

  const auto findFile = [&](const std::string& name, Place& place) -> std::optional<std::string> {
    const auto entry = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& each) { return each.name() == name; });
    if (entry == entries.end()) {
      return std::nullopt;
    }
    place.source = archive.sourceOf(*entry);
    return archive.read(*entry);
  };
  // A pattern may name its rule many times, and a rule file may be large.
  std::map<std::string, std::optional<Rule>, std::less<>> rules;
  const auto findOwnRule = [&](std::string_view name) {
    const auto found = rules.find(name);
    return found != rules.end() ? found->second
                                : rules[std::string(name)] = ruleAmongFiles(name, findFile);
  };
  ReadOptions options = in.options;
  options.findRule = [&](std::string_view name) {
    const std::optional<Rule> own = findOwnRule(name);
    return own || !in.options.findRule ? own : in.options.findRule(name);
  };

  const std::string source = archive.sourceOf(patterns[0]);
  std::string bytes = archive.read(patterns[0]);
  bytes = isGzip(bytes) ? gunzip(bytes, in.memory(), source) : std::move(bytes);
  if (isZip(bytes) || isGzip(bytes)) {
    in.fail(nullptr, "the archive holds another; unpack it and open a file inside");
  }
  Pattern pattern = readPattern(bytes, source, in.memory(), options);
  if (pattern.rule && pattern.dimensions == 2 && !pattern.holdsRule) {
    const std::optional<Rule> own = findOwnRule(pattern.rule->text());
    pattern.rule = own ? own : pattern.rule;
    pattern.holdsRule = own.has_value();
  }

  if (patterns.size() > 1) {
    pattern.warnings.push_back(fmt::format("only {} was read, of the {} patterns in the archive",
                                           quote(patterns[0].path), patterns.size()));
  }
  if (script != entries.end()) {
    pattern.warnings.push_back(fmt::format("the script {} was not run", quote(script->path)));
  }
  return pattern;
}

#endif

} // namespace petri
