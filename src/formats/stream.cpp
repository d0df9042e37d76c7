// RLE that is too large to hold. It is cut into chunks between items, and each is read as usual.

#include "petri/files.h"

#ifdef PETRI_WITHOUT_ZLIB

namespace petri {

std::optional<Pattern> streamPattern(const std::string& /*path*/) { return std::nullopt; }

} // namespace petri

#else

#include <zlib.h>

#include "base/boxes.h"
#include "formats/clean_up.h"
#include "formats/formats.h"
#include "formats/rle_items.h"

namespace petri {
namespace {

constexpr unsigned readBytes = 1 << 20;

class Chunks {
public:
  explicit Chunks(const std::string& path)
      : path_(path), file_(gzopen(path.c_str(), "rb"), gzclose) {}

  bool atEnd() const { return atEnd_; }

  /// It lasts until the next call.
  Source next() {
    lines_ += std::count(chunk_.begin(), chunk_.end(), '\n');
    chunk_ = rest_;
    chunk_.resize(rest_.size() + readBytes);
    const int count = gzread(file_.get(), &chunk_[rest_.size()], readBytes);
    int failure = Z_OK;
    gzerror(file_.get(), &failure);
    if (count < 0 || failure != Z_OK || rest_.size() > readBytes) {
      throw Error(Subject::Pattern, "it cannot be read, or is cut off or damaged", {path_});
    }
    chunk_.resize(rest_.size() + count);
    atEnd_ = static_cast<unsigned>(count) < readBytes;
    const std::size_t end = atEnd_ ? chunk_.size() : lastBreak();
    rest_ = chunk_.substr(end);
    chunk_.resize(end);
    Source source(cleanUp(chunk_, storage_, readBytes, path_), path_);
    source.skipLines(lines_);
    return source;
  }

private:
  /// After a whole item, and at a line's end if there is one, since a line may be a comment.
  std::size_t lastBreak() const {
    const std::size_t line = chunk_.rfind('\n');
    const bool isShort = line != std::string::npos && chunk_.size() - line < readBytes / 2;
    const std::size_t end = isShort ? line + 1 : chunk_.size();
    const std::size_t item = chunk_.find_last_not_of("0123456789pqrstuvwxy \r\n", end - 1) + 1;
    const std::size_t start = chunk_.rfind('\n', item - 1) + 1;
    return isShort && chunk_[start] == '#' ? end : item;
  }

  std::string path_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::string chunk_;
  std::string rest_;
  std::string storage_;
  std::size_t lines_ = 0;
  bool atEnd_ = false;
};

/// Gives each chunk's cells. Returns the pattern with the last's, unless the file is not for this.
std::optional<Pattern> scan(const std::string& path,
                            const std::function<void(const Cells&)>& visit) {
  Chunks chunks(path);
  Pattern pattern;
  Source::Items items;
  try {
    Source head = chunks.next();
    const Reader reader = detect(head);
    if (chunks.atEnd() || (reader != readRle && reader != readRle3)) {
      return std::nullopt;
    }
    head.items.goOn = true;
    pattern = reader(head);
    items = head.items;
  } catch (const Error&) {
    return std::nullopt; // Reading it whole will get further, or say why not.
  }
  for (visit(*pattern.cells); !items.haveEnded && !chunks.atEnd(); visit(*pattern.cells)) {
    Source more = chunks.next();
    more.items = {items.cell, !chunks.atEnd()};
    readItems(more, pattern, Dialect::Rle);
    items = more.items;
  }
  return pattern;
}

class FileCells final : public Cells {
public:
  explicit FileCells(std::string path) : path_(std::move(path)) {}

  void include(const Cells& part) {
    if (const std::optional<Bounds> bounds = part.bounds()) {
      box_ = hull(box_.value_or(bounds->box()), bounds->box());
    }
    population_ += part.population();
    highest_ = std::max(highest_, part.highestState());
  }

  BigInt population() const override { return population_; }
  State highestState() const override { return highest_; }
  std::optional<Bounds> bounds() const override {
    return box_ ? std::optional(Bounds::of(*box_)) : std::nullopt;
  }

  void visitRuns(const RunVisitor& visit) const override {
    const auto requireSame = [&](bool isSame) {
      if (!isSame) {
        throw Error(Subject::Pattern, "it changed while it was being read", {path_});
      }
    };
    FileCells seen(path_);
    const auto visitPart = [&](const Cells& part) {
      seen.include(part);
      requireSame(seen.highest_ <= highest_ &&
                  (!seen.box_ || (box_ && box_->contains(*seen.box_))));
      part.visitRuns(visit);
    };
    requireSame(scan(path_, visitPart) && seen.population_ == population_);
  }

private:
  std::string path_;
  std::optional<Box> box_;
  BigInt population_;
  State highest_ = 0;
};

} // namespace

std::optional<Pattern> streamPattern(const std::string& path) {
  const auto cells = std::make_shared<FileCells>(path);
  std::optional<Pattern> pattern = scan(path, [&](const Cells& part) { cells->include(part); });
  if (pattern) {
    pattern->cells = cells;
  }
  return pattern;
}

} // namespace petri

#endif
