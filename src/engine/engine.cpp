#include "engine/engine.h"

#include <fmt/format.h>

#include "base/bits.h"
#include "base/text.h"
#include "pattern/run_list.h"

namespace petri {

void Engine::load(const std::shared_ptr<const Cells>& cells, Point offset) {
  cells->visitRuns([&](std::span<const Run> runs) { write(runs, offset); });
}

PlacedCells Engine::snapshot() const {
  constexpr std::size_t maxBytes = 1 << 28;
  const auto list = std::make_shared<RunList>();
  visitRuns([&](std::span<const Run> runs) {
    list->append(runs);
    if (list->bytes() > maxBytes) {
      throw Error(Subject::Size, "a copy of the cells would take more than 256 MiB");
    }
  });
  return {list, {}};
}

std::uint64_t Engine::fingerprint() const {
  std::uint64_t hash = 0;
  Run last{{}, 0, 0};
  const auto takeLast = [&] {
    const auto [x, y, z] = last.first;
    for (const std::int64_t word : {x, y, z, last.length << 8 | last.state}) {
      hash = hashedWith(hash, word);
    }
  };
  // Engines differ in where they break a run, and the cells may move from one to another.
  visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      if (run.state == last.state && run.first == last.first + Point{last.length}) {
        last.length += run.length;
      } else {
        takeLast();
        last = run;
      }
    }
  });
  takeLast();
  return hash;
}

std::function<bool()> Engine::remember(Claim& claim) const {
  const auto list = std::make_shared<RunList>();
  visitRuns([&](std::span<const Run> runs) {
    list->append(runs);
    if (list->bytes() > claim.room()) {
      throw std::bad_alloc();
    }
    claim.grow(list->bytes());
  });
  return [this, list] {
    bool isSame = list->population() == population();
    std::vector<State> row;
    list->visitRuns([&](std::span<const Run> runs) {
      for (const Run& run : runs) {
        row.resize(run.length);
        readRow(run.first, row);
        isSame = isSame && std::count(row.begin(), row.end(), run.state) == run.length;
      }
    });
    return isSame;
  };
}

void Engine::readRegion(Region& region) const {
  const Box box = region.cells();
  visitRuns([&](std::span<const Run> runs) {
    for (const Run& whole : runs) {
      const Run run = clip(whole, box).value_or(Run{{}, 0});
      for (std::int64_t done = 0; done < run.length; done += 63) {
        RowBits bits;
        for (int plane = 0; plane < 8; ++plane) {
          bits[plane] =
              (run.state >> plane & 1) * lowBits(std::min<std::int64_t>(run.length - done, 63));
        }
        region.addRow(run.first + Point{done}, bits, 8);
      }
    }
  });
}

OutOfRoom::OutOfRoom(const MemoryBudget& budget)
    : Error(Subject::Size, "the pattern does not fit the memory limit of " +
                               bytesText(static_cast<double>(budget.limit()))) {}

void copyCells(const Cells& from, Engine& to, Point offset, const Box& box, int states) {
  std::vector<Run> kept;
  from.visitRuns([&](std::span<const Run> runs) {
    kept.clear();
    for (const Run& run : runs) {
      if (const auto inside = clip({run.first + offset, run.length, run.state}, box);
          inside && run.state < states) {
        kept.push_back(*inside);
      }
    }
    to.write(kept, {});
  });
}

void requireRoom(const EngineSetup& setup, std::string_view engine, double bytes) {
  const auto limit = static_cast<double>(setup.budget->limit());
  if (bytes > limit) {
    throw Error(Subject::Size,
                fmt::format("a {} grid needs {} in the {} engine, and the memory limit is {}",
                            setup.grid.sizeText(), bytesText(bytes), engine, bytesText(limit)));
  }
  if (bytes > static_cast<double>(setup.memory)) {
    throw OutOfRoom(*setup.budget);
  }
}

void claimRoom(const EngineSetup& setup, std::string_view engine, double bytes, Claim& claim) {
  requireRoom(setup, engine, bytes);
  if (bytes > static_cast<double>(claim.room())) {
    throw OutOfRoom(*setup.budget);
  }
  claim.grow(static_cast<std::uint64_t>(bytes));
}

std::int64_t roomToEdgeOfSpace(const Grid& grid, const Box& cells, std::int64_t reach) {
  const Box space = grid.box();
  std::int64_t room = maxCoordinate;
  for (int axis = 0; axis < grid.dimensions(); ++axis) {
    if (grid.size()[axis] == 0) {
      room = std::min(
          {room, cells.first[axis] - space.first[axis], space.last()[axis] - cells.last()[axis]});
    }
  }
  if (room < reach) {
    throw Error(Subject::Size, "the cells have come to 2^60 from the origin, and under this engine "
                               "or on this grid they can go no further");
  }
  return room;
}

} // namespace petri
