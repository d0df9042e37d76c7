#include <fmt/format.h>
#include <iostream>

#include "commands.h"
#include "complaints.h"
#include "output.h"
#include "report.h"

namespace petri::cli {
namespace {

Shot shotOf(const RenderOptions& options, int dimensions) {
  Shot shot = options.shot;
  shot.look.theme = Theme::named(options.theme);
  shot.look.colouring = session::chosen<Look::Colouring>(options.colour);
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
  if (options.cuts.size() == shot.look.cuts.size()) {
    std::copy(options.cuts.begin(), options.cuts.end(), shot.look.cuts.begin());
  } else if (!options.cuts.empty()) {
    throw Error(Subject::Other, "expected three shares, such as 0,0,0.5", {"--cut"});
  }
  shot.view = boxOf(options.view, dimensions);
  if (!shot.view && !options.view.empty()) {
    throw Error(Subject::Size, dimensions == 2 ? "expected X,Y,W,H" : "expected X,Y,Z,W,H,D in 3D",
                {"--view"});
  }
  return shot;
}

std::string summary(const Rendering& rendering, Medium medium) {
  const auto [x, y, z] = rendering.size;
  const auto plural = [](std::int64_t count) { return count == 1 ? "" : "s"; };
  if (medium == Medium::Stl) {
    return fmt::format("{}x{}x{} cells, in {} piece{}", x, y, z, rendering.pieces,
                       plural(rendering.pieces));
  }
  if (medium == Medium::Vox || medium == Medium::Glb || medium == Medium::Gltf) {
    return fmt::format("{}x{}x{} cells", x, y, z);
  }
  if ((medium == Medium::Png || medium == Medium::Svg) && z == 1) {
    return fmt::format("{}x{} pixels", x, y);
  }
  return fmt::format("{}x{} pixels, {} frame{}{}", x, y, z, plural(z),
                     rendering.isSeamless ? ", looping with no seam" : "");
}

Rendering renderNumbered(const Universe& universe, const std::string& path, const Shot& shot,
                         const Monitor& monitor) {
  const auto save = [&](std::int64_t number, std::string_view png) {
    WholeFile(*session::frameName(path, number))
        .write([&](std::ostream& out) { out << png; }, [&] { return monitor.stop->load(); });
  };
  Rendering rendering = renderFrames(universe, save, shot, monitor);
  if (const std::string next = *session::frameName(path, rendering.size.z);
      std::filesystem::exists(next)) {
    rendering.warnings.push_back(next + " and any later frames are not of this film");
  }
  return rendering;
}

} // namespace

ExitStatus render(const RenderOptions& options) {
  const Medium medium = mediumFor(options.out);
  const std::optional<std::string> firstFrame = session::frameName(options.out, 0);
  const WholeFile file(firstFrame.value_or(options.out));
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
    if (firstFrame) {
      rendering = renderNumbered(universe, options.out, shot, monitor);
    } else {
      file.write(
          [&](std::ostream& out) {
            rendering = petri::render(universe, out, medium, shot, monitor);
          },
          [&] { return interrupted.load(); });
    }
  } catch (const Error&) {
    progress.erase();
    if (!interrupted) {
      throw;
    }
    say(firstFrame ? "interrupted, so only the frames so far are written"
                   : "interrupted, so nothing is written");
    return Interrupted;
  }
  progress.erase();
  warn(rendering.warnings);
  const std::optional<std::uint64_t> seed = session::seedOf(universe);
  std::cout << fmt::format("{}: {}{}\n", session::forTerminal(options.out),
                           summary(rendering, medium), seed ? fmt::format(", seed {}", *seed) : "");
  return Done;
}

} // namespace petri::cli
