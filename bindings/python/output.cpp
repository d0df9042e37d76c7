// Files and pictures.

#include <ostream>

#include "conversions.h"

namespace petri::python {
namespace {

/// Hands what is written to a Python file, taking the GIL for each piece. Python's signal handlers
/// run then too, so Ctrl-C stops a save.
class FileBuffer : public std::streambuf {
public:
  explicit FileBuffer(const py::object& file) : write_(file.attr("write")) {
    setp(bytes_.data(), bytes_.data() + bytes_.size());
  }

  template <class Write> auto fill(Write write) {
    std::ostream out(this);
    out.exceptions(std::ios::badbit); // So that the file's own exception comes through.
    auto result = write(out);
    drain();
    return result;
  }

private:
  int_type overflow(int_type next) override {
    drain();
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
  }

  void drain() {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) {
      throw py::error_already_set();
    }
    write_(py::bytes(pbase(), pptr() - pbase()));
    setp(bytes_.data(), bytes_.data() + bytes_.size());
  }

  py::object write_;
  std::vector<char> bytes_ = std::vector<char>(1 << 16);
};

Shot shotOf(const py::dict& options) {
  const auto real = [&](const char* key) { return options[key].cast<double>(); };
  const auto flag = [&](const char* key) { return options[key].cast<bool>(); };
  const auto text = [&](const char* key) { return options[key].cast<std::string>(); };
  Shot shot{.look = {Theme::named(text("theme")), options["width"].cast<int>(),
                     options["height"].cast<int>(), real("scale"), real("yaw"), real("pitch"),
                     flag("by_age"), flag("plain"),
                     session::chosen<Look::Colouring>(text("colour")), flag("slice"),
                     flag("particles"), options["cut"].cast<std::array<double, 3>>(),
                     flag("transparent")},
            .from = countOf(options["start"]),
            .step = countOf(options["step"]),
            .fps = real("fps"),
            .spin = real("spin"),
            .sheet = flag("sheet"),
            .columns = options["columns"].cast<int>(),
            .loose = flag("loose"),
            .base = flag("base")};
  if (!options["generations"].is_none()) {
    shot.generations = countOf(options["generations"]);
  }
  if (!options["view"].is_none()) {
    const auto [first, size] = options["view"].cast<std::pair<Triple, Triple>>();
    shot.view = boxOf(first, size);
  }
  return shot;
}

} // namespace

void bindOutput(py::class_<Shared>& universe) {
  universe.def("save", [](Shared& shared, const py::object& file, const std::string& path,
                          const Text& format) {
    FileBuffer buffer(file);
    const FileType fileType = FileType::forPath(path, format);
    return shared.briefly([&](Universe& u) {
      return buffer.fill([&](std::ostream& out) { return u.write(out, fileType); });
    });
  });
  universe.def("save_all", [](Shared& shared, const py::object& file) {
    FileBuffer buffer(file);
    shared.briefly([&](Universe& u) {
      return buffer.fill([&](std::ostream& out) { return u.write(out, u.losslessType()); });
    });
  });
  universe.def("render", [](Shared& shared, const py::object& file, const std::string& path,
                            const py::dict& options) {
    FileBuffer buffer(file);
    const Shot shot = shotOf(options);
    return shared.atLength([&](Universe& u, const Monitor& monitor) {
      return buffer.fill([&](std::ostream& out) {
        return render(u, out, mediumFor(path), shot, monitor).warnings;
      });
    });
  });
  universe.def("render_frames",
               [](Shared& shared, const py::function& save, const py::dict& options) {
                 const auto saveOne = [&](std::int64_t number, std::string_view png) {
                   const py::gil_scoped_acquire held;
                   save(number, py::bytes(png.data(), png.size()));
                 };
                 const Shot shot = shotOf(options);
                 return shared.atLength([&](Universe& u, const Monitor& monitor) {
                   return renderFrames(u, saveOne, shot, monitor).warnings;
                 });
               });
}

} // namespace petri::python
