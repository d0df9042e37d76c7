#pragma once

#include "commands.h"
#include "saver.h"

namespace petri::cli {

/// A run's `--checkpoint`, and what `--resume` finds in it.
class Checkpoint {
public:
  /// With `--resume` and a file to carry on from, it changes the start to that. Throws if the file
  /// is from another run.
  Checkpoint(const RunOptions& options, Start& start);

  /// The generation from which `-g` counts.
  const BigInt& origin() const { return origin_; }

  /// Checks that the file can be written, and moves an older one aside unless the run goes on from
  /// it.
  void prepare(const Universe& universe, bool steps);
  /// As `Saver::save`. It writes nothing if the file already holds this generation.
  bool save(Universe& universe);

private:
  void resume(const std::string& file, Start& start);
  void moveAside(const std::string& file) const;

  const RunOptions& options_;
  std::string path_;
  BigInt origin_;
  /// The name, author and comments, with no cells.
  Pattern notes_;
  /// A comment by which `--resume` knows its own run again.
  std::string label_;
  std::optional<Saver> saver_;
  std::optional<BigInt> savedGeneration_;
};

} // namespace petri::cli
