// Files that are too large to hold. They are cut into chunks, and each is read as usual. RLE is
// read again whenever its cells are visited; a macrocell is read once, into a tree.

#include "formats/formats.h"
#include "rule/rule_file.h"

#ifdef PETRI_WITHOUT_ZLIB

namespace petri {

std::optional<Pattern> streamPattern(const std::string& /*path*/) { return std::nullopt; }

std::optional<Pattern> readInParts(const std::string& /*path*/, std::uint64_t /*memory*/,
                                   const ReadOptions& /*options*/) {
  return std::nullopt;
}

} // namespace petri

#else

#include <cstdio>
#include <mutex>
#include <unistd.h>
#include <zlib.h>

#include "base/boxes.h"
#include "formats/clean_up.h"
#include "formats/pastes.h"
#include "formats/rle_items.h"
#include "formats/skipped.h"

namespace petri {
namespace {

/// It stays open, so it can be read again even after another file has taken its name.
struct OpenFile {
  explicit OpenFile(const std::string& path)
      : path(path), stream(std::fopen(path.c_str(), "rbe"), std::fclose) {}

  std::string path;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream;
  /// Whoever reads it moves its one position.
  std::mutex turn;
};

class Chunks {
public:
  static constexpr unsigned readBytes = 1 << 20;

  explicit Chunks(OpenFile& file) : path_(file.path), turn_(file.turn) {
    if (file.stream && lseek(fileno(file.stream.get()), 0, SEEK_SET) == 0) {
      file_.reset(gzdopen(dup(fileno(file.stream.get())), "rb"));
    }
  }

  bool atEnd() const { return atEnd_; }
  bool isGzipped() const { return gzdirect(file_.get()) == 0; }

  /// It lasts until the next call. A rule file that follows the cells is left out.
  Source next() {
    lines_ += std::count(chunk_.begin(), chunk_.end(), '\n');
    chunk_ = rest_;
    readMore();
    isMacrocell_ = isMacrocell_ || (lines_ == 0 && isMacrocellHeader(chunk_));
    if (chunk_.find("@RULE ") != chunk_.npos) {
      constexpr std::size_t largestRuleFile = 65 << 20;
      while (!atEnd_ && chunk_.size() < largestRuleFile) {
        readMore();
      }
    }
    const std::size_t end = atEnd_ ? chunk_.size() : lastBreak();
    rest_ = chunk_.substr(end);
    chunk_.resize(end);
    if (chunk_.find('\0') != chunk_.npos || rest_.size() > readBytes) {
      fail();
    }
    const std::string_view text = cleanUp(chunk_, storage_, path_);
    const std::size_t ruleStart = startsRuleFile(text) ? 0 : findRuleFile(text);
    ruleText_ = text.substr(ruleStart);
    Source source(text.substr(0, ruleStart), path_);
    source.skipLines(lines_);
    return source;
  }

  /// Reads what follows the cells, from the chunk in which they end.
  void finish(const Source& last, Pattern& pattern) {
    const std::size_t known = pattern.warnings.size();
    for (warnOfSkippedCells(last, pattern); !atEnd_ && pattern.warnings.size() == known;) {
      warnOfSkippedCells(next(), pattern);
    }
    while (!atEnd_) {
      next();
    }
    pasteAtStart(pattern);
    if (!ruleText_.empty()) {
      const Rule rule = Rule::fromFile(ruleText_, {path_});
      pattern.holdsRule = pattern.rule && pattern.rule->text() == rule.text();
      pattern.rule = pattern.holdsRule ? rule : pattern.rule;
    }
  }

private:
  [[noreturn]] void fail() const {
    throw Error(Subject::Pattern, "it cannot be read, or is cut off or damaged", {path_});
  }

  void readMore() {
    const std::size_t start = chunk_.size();
    chunk_.resize(start + readBytes);
    const int count = gzread(file_.get(), &chunk_[start], readBytes);
    int failure = Z_OK;
    gzerror(file_.get(), &failure);
    if (count < 0 || failure != Z_OK) {
      fail();
    }
    chunk_.resize(start + count);
    atEnd_ = static_cast<unsigned>(count) < readBytes;
  }

  /// After a whole item, and at a line's end if there is one, since a line may be a comment.
  std::size_t lastBreak() const {
    const std::size_t line = chunk_.rfind('\n');
    if (isMacrocell_) {
      return line + 1;
    }
    const bool isShort = line != std::string::npos && chunk_.size() - line < readBytes / 2;
    const std::size_t end = isShort ? line + 1 : chunk_.size();
    const std::size_t item = chunk_.find_last_not_of("0123456789pqrstuvwxy \r\n", end - 1) + 1;
    const std::size_t start = chunk_.rfind('\n', item - 1) + 1;
    return isShort && chunk_[start] == '#' ? end : item;
  }

  std::string path_;
  std::lock_guard<std::mutex> turn_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_{nullptr, gzclose};
  std::string chunk_;
  std::string rest_;
  std::string storage_;
  std::string_view ruleText_;
  std::size_t lines_ = 0;
  bool atEnd_ = false;
  bool isMacrocell_ = false;
};

/// Visits each chunk's cells. The pattern returned holds only the last chunk's.
Pattern scanRle(Chunks& chunks, Source part, Reader reader,
                const std::function<void(const Cells&)>& visit) {
  part.items.continues = !chunks.atEnd();
  Pattern pattern = reader(part);
  for (visit(*pattern.cells); !part.items.haveEnded && !chunks.atEnd(); visit(*pattern.cells)) {
    const Point cell = part.items.cell;
    warnOfSkippedCells(part, pattern);
    part = chunks.next();
    part.items = {cell, !chunks.atEnd()};
    readItems(part, pattern, Dialect::Rle);
    if (part.items.haveEnded) {
      takeScriptsAfterCells(part, pattern);
    }
  }
  chunks.finish(part, pattern);
  return pattern;
}

/// The population, box and highest state of cells that come in parts.
struct Summary {
  std::optional<Box> box;
  BigInt population;
  State highest = 0;

  void include(const Cells& part) {
    if (const std::optional<Bounds> bounds = part.bounds()) {
      box = hull(box.value_or(bounds->box()), bounds->box());
    }
    population += part.population();
    highest = std::max(highest, part.highestState());
  }
};

class FileCells final : public Cells {
public:
  FileCells(std::shared_ptr<OpenFile> file, Summary summary, std::optional<Rule> rule)
      : file_(std::move(file)), all_(std::move(summary)), rule_(std::move(rule)) {}

  BigInt population() const override { return all_.population; }
  State highestState() const override { return all_.highest; }
  std::optional<Bounds> bounds() const override { return boundsOf(all_.box); }

  void visitRuns(const RunVisitor& visit) const override {
    const auto requireSame = [&](bool isSame) {
      if (!isSame) {
        throw Error(Subject::Pattern, "it changed while it was being read", {file_->path});
      }
    };
    Chunks chunks(*file_);
    Source head = chunks.next();
    head.ruleFile = rule_ && !rule_->file().empty() ? rule_ : std::nullopt;
    const Reader reader = detect(head);
    requireSame(reader == readRle || reader == readRle3);
    Summary seen;
    scanRle(chunks, head, reader, [&](const Cells& part) {
      seen.include(part);
      requireSame(seen.highest <= all_.highest &&
                  (!seen.box || (all_.box && all_.box->contains(*seen.box))));
      part.visitRuns(visit);
    });
    requireSame(seen.population == all_.population);
  }

private:
  std::shared_ptr<OpenFile> file_;
  Summary all_;
  std::optional<Rule> rule_;
};

/// Whether it starts as Petri's checkpoints do.
bool isCheckpoint(std::string_view text) {
  return text.starts_with("#CXRLE") || text.starts_with("3D version=1") ||
         text.starts_with("[M2] (petri)");
}

Pattern scanMacrocell(Chunks& chunks, Source part, std::uint64_t memory) {
  // The tree of a random grid is larger than the grid, and a checkpoint must open all the same.
  const std::uint64_t room = isCheckpoint(part.text()) ? 3 * memory : memory;
  part.setRoom(room, memory);
  Pattern pattern = readMacrocellParts(part, [&]() -> Source* {
    if (chunks.atEnd()) {
      return nullptr;
    }
    part = chunks.next();
    part.setRoom(room, memory);
    return &part;
  });
  chunks.finish(part, pattern);
  return pattern;
}

/// With no memory limit, it takes only RLE and RLE3 of more than one chunk.
std::optional<Pattern> scan(const std::string& path, std::optional<std::uint64_t> memory,
                            const ReadOptions& options) {
  const auto file = std::make_shared<OpenFile>(path);
  Chunks chunks(*file);
  std::optional<Source> head;
  Reader reader = nullptr;
  try {
    head = chunks.next();
    head->options = options;
    reader = detect(*head);
    if (reader == readRle || reader == readRle3) {
      Source trial = *head;
      trial.items.continues = true;
      reader(trial);
    }
  } catch (const Error&) {
    return std::nullopt; // Reading it whole will get further, or say why not.
  }
  // Any other gzip that inflates so far is more likely a bomb, which must be refused quickly.
  if (memory ? chunks.isGzipped() && !isCheckpoint(head->text()) : chunks.atEnd()) {
    return std::nullopt;
  }
  if (reader == readMacrocell && memory && isMacrocellHeader(head->text())) {
    return scanMacrocell(chunks, *head, *memory);
  }
  if (reader != readRle && reader != readRle3) {
    return std::nullopt;
  }
  Summary summary;
  const Cells* lastPart = nullptr;
  Pattern pattern = scanRle(chunks, *head, reader, [&](const Cells& part) {
    summary.include(part);
    lastPart = &part;
  });
  if (pattern.cells.get() != lastPart) {
    return std::nullopt; // Its script adds cells, so it must be read whole.
  }
  pattern.cells = std::make_shared<FileCells>(file, summary, pattern.rule);
  return pattern;
}

} // namespace

std::optional<Pattern> streamPattern(const std::string& path) { return scan(path, {}, {}); }

std::optional<Pattern> readInParts(const std::string& path, std::uint64_t memory,
                                   const ReadOptions& options) {
  return scan(path, memory, options);
}

} // namespace petri

#endif
