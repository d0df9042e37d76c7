#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "output.h"
#include "report.h"

namespace petri::cli {
namespace {

Shot shotOf(const RenderOptions& options, int dimensions) {
  Shot shot = options.shot;
  shot.look.theme = Theme::named(options.theme);
  shot.look.byAge = options.colour == "age";
  shot.from = readCount(options.from, "--from", 0);
  shot.step = readCount(options.step, "--step", 1);
  if (options.generations) {
    shot.generations = readCount(*options.generations, "--gens", 0);
  }
  if (options.camera.size() == 2) {
    shot.look.yaw = options.camera[0];
    shot.look.pitch = options.camera[1];
  } else if (!options.camera.empty()) {
    throw Error(Subject::Other, "expected two angles, such as 35,25", {"--camera"});
  }
  if (std::ssize(options.view) == 2 * dimensions) {
    Box& view = shot.view.emplace(Box{{}, {1, 1, 1}});
    for (int axis = 0; axis < dimensions; ++axis) {
      view.first[axis] = options.view[axis];
      view.size[axis] = options.view[dimensions + axis];
    }
  } else if (!options.view.empty()) {
    throw Error(Subject::Size, dimensions == 2 ? "expected X,Y,W,H" : "expected X,Y,Z,W,H,D in 3D",
                {"--view"});
  }
  return shot;
}

std::string summary(const Rendering& rendering, Medium medium) {
  const auto [x, y, z] = rendering.size;
  if (medium == Medium::Gif) {
    return fmt::format("{}x{} pixels, {} frame{}{}", x, y, z, z == 1 ? "" : "s",
                       rendering.isSeamless ? ", looping with no seam" : "");
  }
  return medium == Medium::Png ? fmt::format("{}x{} pixels", x, y)
                               : fmt::format("{}x{}x{} cells", x, y, z);
}

} // namespace

ExitStatus render(const RenderOptions& options) {
  const Medium medium = mediumFor(options.out);
  const WholeFile file(options.out);
  const Universe universe = openUniverse(options.universe);
  const Shot shot = shotOf(options, universe.grid().dimensions());
  const std::atomic<bool>& interrupted = catchInterrupts();
  Progress progress(shot.generations.value_or(0));
  const Monitor monitor{&interrupted, [&](const BigInt& done) {
                          if (shot.generations >= done) {
                            progress.show(done);
                          }
                        }};
  Rendering rendering;
  try {
    file.write(
        [&](std::ostream& out) { rendering = petri::render(universe, out, medium, shot, monitor); },
        [&] { return interrupted.load(); });
  } catch (const Error&) {
    progress.erase();
    if (!interrupted) {
      throw;
    }
    std::cerr << "petri: interrupted, so nothing is written\n";
    return Interrupted;
  }
  progress.erase();
  const std::optional<Soup>& soup = universe.soup();
  std::cout << fmt::format("{}: {}{}\n", session::forTerminal(options.out),
                           summary(rendering, medium),
                           soup ? fmt::format(", seed {}", soup->seed) : "");
  return Done;
}

} // namespace petri::cli
